import type { OCPP16 } from 'typed-ocpp';
import type { Trigger } from '../../../contract/commands/maintenance-requests';
import { afterSwitchingOn, type CardList, replaceCards } from '../ocpp-j/cards';
import { type Answer, outcomeOf, type Peer } from '../ocpp-j/dialect';
import { maintenanceOutcome, NOT_IN_OCPP } from '../ocpp-j/maintenance';
import type { CommandOutcome, DeviceTraits, MaintenanceCommand, OfflineCard, ReportedSetting } from '../port';
import { TAG_LENGTH, tagInfo } from './terms';

type Command<Name> = Extract<MaintenanceCommand, { action: Name }>;

const TRIGGERS: Record<Trigger, OCPP16.TriggerMessageRequest['requestedMessage']> = {
  status: 'StatusNotification',
  meter: 'MeterValues',
  heartbeat: 'Heartbeat',
  firmware: 'FirmwareStatusNotification',
  diagnostics: 'DiagnosticsStatusNotification',
};

const [MAX_KEY, MAX_VALUE] = [50, 500];

export async function sendMaintenance(
  pile: Peer,
  command: MaintenanceCommand,
  traits: DeviceTraits,
): Promise<CommandOutcome> {
  const ask = async (action: string, payload: object): Promise<CommandOutcome> =>
    maintenanceOutcome(await pile.call(action, payload));

  switch (command.action) {
    case 'reset':
      // 1.6 cannot wait for a charge to end, and either kind of reset would end it.
      if (command.mode === 'idle' && command.isCharging) {
        return {
          status: 'rejected',
          problem: { zh: '此桩正在充电，未重启', en: 'The pile is charging, so it was left alone' },
        };
      }
      return ask('Reset', { type: command.mode === 'hard' ? 'Hard' : 'Soft' });
    case 'unlock':
      return ask('UnlockConnector', { connectorId: command.connector });
    case 'setAvailability':
      return ask('ChangeAvailability', {
        connectorId: command.connector ?? 0,
        type: command.available ? 'Operative' : 'Inoperative',
      });
    case 'trigger':
      return ask('TriggerMessage', { requestedMessage: TRIGGERS[command.message], connectorId: command.connector });
    case 'clearCache':
      return ask('ClearCache', {});
    case 'sendCards':
      return sendCards(pile, command.cards, traits);
    case 'readConfiguration': {
      const answer = await pile.call('GetConfiguration', {});
      await pile.settings(settingsIn(answer));
      return acceptedIfAnswered(answer);
    }
    case 'changeConfiguration':
      if (command.name.length <= MAX_KEY && command.value.length <= MAX_VALUE) {
        return ask('ChangeConfiguration', { key: command.name, value: command.value });
      }
      return {
        status: 'rejected',
        problem: {
          zh: `OCPP 1.6 的参数名最长 ${MAX_KEY} 个字符，参数值最长 ${MAX_VALUE} 个`,
          en: `In OCPP 1.6 a name has at most ${MAX_KEY} characters, and a value ${MAX_VALUE}`,
        },
      };
    case 'rotateKey':
      return ask('ChangeConfiguration', { key: 'AuthorizationKey', value: Buffer.from(command.key).toString('hex') });
    case 'getDiagnostics':
      return getDiagnostics(pile, command);
    case 'updateFirmware':
      return updateFirmware(pile, command);
    default:
      return NOT_IN_OCPP;
  }
}

/** For the calls whose answer has no status. */
function acceptedIfAnswered(answer: Answer): CommandOutcome {
  return answer.kind === 'result' ? { status: 'accepted' } : outcomeOf(answer);
}

export function settingsIn(answer: Answer): ReportedSetting[] {
  return (answer.kind === 'result' ? answer.fields.list('configurationKey') : []).flatMap((entry) => {
    const name = entry.text('key', MAX_KEY);
    return name ? { name, value: entry.text('value', MAX_VALUE), readOnly: entry.flag('readonly') ?? false } : [];
  });
}

async function sendCards(pile: Peer, cards: OfflineCard[], traits: DeviceTraits): Promise<CommandOutcome> {
  const switchOn = async (key: string): Promise<CommandOutcome> =>
    maintenanceOutcome(await pile.call('ChangeConfiguration', { key, value: 'true' }));
  // While this key is off, a pile may refuse a list or claim to have none. Where it cannot be changed, the list may work.
  const switched = await switchOn('LocalAuthListEnabled');
  const outcome = await sendList(pile, cards, traits);
  if (outcome.status === 'accepted') await switchOn('LocalAuthorizeOffline');
  return afterSwitchingOn(switched, outcome);
}

async function sendList(pile: Peer, cards: OfflineCard[], traits: DeviceTraits): Promise<CommandOutcome> {
  const held = await pile.call('GetLocalListVersion', {});
  if (held.kind !== 'result') return outcomeOf(held);
  const version = held.fields.integer('listVersion') ?? 0;
  if (version < 0)
    return { status: 'rejected', problem: { zh: '此桩不能保存离线卡', en: 'This pile cannot store cards' } };

  const [limit] = settingsIn(await pile.call('GetConfiguration', { key: ['SendLocalListMaxLength'] }));
  const readable = cards.filter(({ tag }) => tag.length <= TAG_LENGTH);
  const list: CardList = {
    version,
    perMessage: /^\d+$/.test(limit?.value ?? '') ? Number(limit?.value) : null,
    send(chunk, listVersion, updateType) {
      const localAuthorizationList = chunk.map((card) => ({ idTag: card.tag, idTagInfo: tagInfo(card) }));
      const request: OCPP16.SendLocalListRequest = { listVersion, updateType };
      return pile.call('SendLocalList', chunk.length ? { ...request, localAuthorizationList } : request);
    },
  };
  const outcome = await replaceCards(readable, list, traits);
  const tooLong = cards.length - readable.length;
  if (outcome.status !== 'accepted' || !tooLong) return outcome;
  const problem = {
    zh: `${tooLong} 张卡的卡号超过 ${TAG_LENGTH} 位，OCPP 1.6 无法保存`,
    en: `Cards left out, as OCPP 1.6 takes no number of over ${TAG_LENGTH} characters: ${tooLong}`,
  };
  return { ...outcome, problem };
}

async function getDiagnostics(pile: Peer, { url }: Command<'getDiagnostics'>): Promise<CommandOutcome> {
  const answer = await pile.call('GetDiagnostics', { location: url });
  if (answer.kind !== 'result') return outcomeOf(answer);
  const fileName = answer.fields.text('fileName', 255);
  if (fileName) return { status: 'accepted', result: fileName };
  return { status: 'rejected', problem: { zh: '桩没有可上传的诊断日志', en: 'The pile has no diagnostics to upload' } };
}

async function updateFirmware(pile: Peer, command: Command<'updateFirmware'>): Promise<CommandOutcome> {
  const { url: location, certificate, signature, commandId } = command;
  const now = new Date().toISOString();
  if (certificate && signature) {
    const firmware = { location, retrieveDateTime: now, signingCertificate: certificate, signature };
    return maintenanceOutcome(await pile.call('SignedUpdateFirmware', { requestId: commandId, firmware }));
  }
  const outcome = acceptedIfAnswered(await pile.call('UpdateFirmware', { location, retrieveDate: now }));
  if (!outcome.detail?.startsWith('NotSupported')) return outcome;
  return { ...outcome, problem: { zh: '此桩可能只接受带签名的固件', en: 'This pile may take only signed firmware' } };
}
