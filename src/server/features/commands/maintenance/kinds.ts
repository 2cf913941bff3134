import { DAY_MS } from '../../../../calendar/business-time';
import type { MaintenanceAction } from '../../../../contract/commands/maintenance-requests';
import { bit } from '../../../platform/db/columns';
import { openOrdersOf } from '../../orders/find';
import { keyRotation } from '../../piles/key-rotation';
import type { Action } from '../kind';
import { queueCommand } from '../queue';
import { tracking } from './file-transfers';
import { cardSending, queueCards } from './offline-cards';
import { storeSettings } from './settings';
import { saveUpkeep } from './upkeep';

type Queue = Action<MaintenanceAction>['queue'];

const queueFor =
  (lifeMs?: number): Queue =>
  ({ tx, pile, by }, request) =>
    queueCommand(tx, { pileId: pile.id, by }, request, {
      lifeMs,
      connector: 'connector' in request ? request.connector : undefined,
    });

/** For what would surprise an owner if it happened long after it was asked for. */
const promptly = queueFor();
/** For what should reach a fleet of which a part is always offline. */
const withinAWeek = queueFor(7 * DAY_MS);

export const MAINTENANCE: { [Name in MaintenanceAction]: Action<Name> } = {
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
  sendCards: { queue: ({ tx, pile, by }) => queueCards(tx, pile.id, by), dispatch: cardSending },
  rotateKey: { queue: withinAWeek, dispatch: ({ pile }) => keyRotation(pile.id) },
  changeConfiguration: {
    queue: withinAWeek,
    dispatch: ({ pile }, request) => ({
      send: request,
      async follow(tx, { status }) {
        if (status === 'accepted') await storeSettings(tx, pile.id, [{ ...request, readOnly: false }]);
      },
    }),
  },
  getDiagnostics: {
    queue: withinAWeek,
    dispatch: (sending, request) => ({
      send: { ...request, commandId: sending.command.id },
      ...tracking(sending, 'diagnostics', request.url),
    }),
  },
  updateFirmware: {
    async queue(asking, request) {
      if (!request.certificate === !request.signature) return withinAWeek(asking, request);
      return {
        field: request.signature ? 'certificate' : 'signature',
        objection: { zh: '证书和签名须同时提供', en: 'Give both the certificate and the signature, or neither' },
      };
    },
    dispatch: (sending, request) => ({
      send: { ...request, commandId: sending.command.id },
      ...tracking(sending, 'firmware', request.url),
    }),
  },
  setWorkLimits: {
    // Stored at once: a lock holds here whatever the pile does, and the pile is told again each time it connects.
    async queue(asking, request) {
      await saveUpkeep(asking.tx, asking.pile.id, { locked: bit(request.locked), powerPercent: request.powerPercent });
      return promptly(asking, request);
    },
    dispatch: (_, send) => ({ send }),
  },
};
