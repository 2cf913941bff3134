import { DAY_MS } from '../../../../calendar/business-time';
import type { MaintenanceAction, MaintenanceRequest } from '../../../../contract/commands/maintenance-requests';
import { withPhonesBack } from '../../../kernel/masking';
import { fieldRefusal } from '../../../kernel/refusal';
import { isIdle, openOrdersOf } from '../../piles/charging';
import type { CommandKind, CommandKinds } from '../kind';
import { queueCommand, queueOnce } from '../queue';
import { trackFileTransfer } from './file-transfers';
import { keyRotation } from './key-rotation';
import { cardSending, queueCards } from './offline-cards';
import { storeSettings } from './pile-settings';
import { workLimits } from './work-limits';

type Queue = CommandKind<MaintenanceAction>['queue'];

const connectorIn = (request: MaintenanceRequest): number | undefined =>
  'connector' in request ? request.connector : undefined;

/** For what would surprise an owner if it happened long after it was asked for. */
const promptly: Queue = (change, pile, request) =>
  queueOnce(change, pile, request, { connector: connectorIn(request) });
/** For what should reach a fleet of which a part is always offline. */
const withinAWeek: Queue = (change, pile, request) =>
  queueCommand(change, { pileId: pile.id, by: change.actor.name }, request, {
    lifeMs: 7 * DAY_MS,
    connector: connectorIn(request),
  });

export const MAINTENANCE: CommandKinds<MaintenanceAction> = {
  reset: {
    queue: promptly,
    dispatch: async ({ db, pile }, request) => ({
      send: { ...request, isCharging: (await openOrdersOf(db, pile.id)).length > 0 },
    }),
  },
  unlock: { queue: promptly, dispatch: (_, { connector = 1 }) => ({ send: { action: 'unlock', connector } }) },
  trigger: { queue: promptly, dispatch: (_, send) => ({ send }) },
  syncClock: { queue: promptly, dispatch: (_, send) => ({ send }) },
  syncPrices: { queue: promptly, dispatch: (_, send) => ({ send }) },
  readConfiguration: { queue: promptly, dispatch: (_, send) => ({ send }) },
  setAvailability: { queue: withinAWeek, dispatch: (_, send) => ({ send }) },
  clearCache: { queue: withinAWeek, dispatch: (_, send) => ({ send }) },
  sendCards: { queue: (change, pile) => queueCards(change, pile.id), dispatch: cardSending },
  rotateKey: { queue: withinAWeek, dispatch: ({ pile }) => keyRotation(pile.id) },
  changeConfiguration: {
    async queue(change, pile, request) {
      // The form starts from the reported value, in which a phone was masked.
      const settings = change.tx.selectFrom('pileSettings').select('value').where('pileId', '=', pile.id);
      const reported = await settings.where('name', '=', request.name).executeTakeFirst();
      return withinAWeek(change, pile, {
        ...request,
        value: withPhonesBack('value', request.value, reported?.value ?? ''),
      });
    },
    dispatch: ({ pile }, request) => ({
      send: request,
      async storeAnswer(tx, { status }) {
        if (status === 'accepted') await storeSettings(tx, pile.id, [{ ...request, readOnly: false }]);
      },
    }),
  },
  getDiagnostics: {
    queue: withinAWeek,
    dispatch: (sending, request) => ({
      send: { ...request, commandId: sending.command.id },
      ...trackFileTransfer(sending, 'diagnostics', request.url),
    }),
  },
  updateFirmware: {
    async queue(change, pile, request) {
      if (!request.certificate === !request.signature) return withinAWeek(change, pile, request);
      throw fieldRefusal(request.signature ? 'certificate' : 'signature', 'required', {
        zh: '证书和签名须同时提供',
        en: 'Give both the certificate and the signature, or neither',
      });
    },
    async dispatch(sending, request) {
      const idle = sending.db.selectFrom('piles').select('id').where('id', '=', sending.pile.id).where(isIdle);
      const isInUse = request.onlyIfIdle && !(await idle.executeTakeFirst());
      return {
        send: { ...request, commandId: sending.command.id },
        withheld: isInUse ? { zh: '桩正在使用，没有发送', en: 'Not sent, because the pile was in use' } : undefined,
        ...trackFileTransfer(sending, 'firmware', request.url),
      };
    },
  },
  setWorkLimits: workLimits,
};
