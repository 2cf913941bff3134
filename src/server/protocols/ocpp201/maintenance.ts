import { randomInt } from 'node:crypto';
import type { OCPP20 } from 'typed-ocpp';
import type { Trigger } from '../../../contract/commands/maintenance-requests';
import { afterSwitchingOn, type CardList, replaceCards } from '../ocpp-j/cards';
import { outcomeOf, type Peer } from '../ocpp-j/dialect';
import { maintenanceOutcome, NOT_IN_OCPP } from '../ocpp-j/maintenance';
import type { CommandOutcome, DeviceTraits, MaintenanceCommand, OfflineCard } from '../port';
import { tokenInfo } from './terms';
import { tokenOf } from './tokens';
import { getCount, setVariable } from './variables';

const TRIGGERS: Record<Trigger, OCPP20.TriggerMessageRequest['requestedMessage']> = {
  status: 'StatusNotification',
  meter: 'MeterValues',
  heartbeat: 'Heartbeat',
  firmware: 'FirmwareStatusNotification',
  diagnostics: 'LogStatusNotification',
};

export async function sendMaintenance(
  pile: Peer,
  command: MaintenanceCommand,
  traits: DeviceTraits,
): Promise<CommandOutcome> {
  const ask = async (action: string, payload: object): Promise<CommandOutcome> =>
    maintenanceOutcome(await pile.call(action, payload));

  switch (command.action) {
    case 'reset':
      return ask('Reset', { type: command.mode === 'idle' ? 'OnIdle' : 'Immediate' });
    case 'unlock':
      return ask('UnlockConnector', { evseId: command.connector, connectorId: 1 });
    case 'setAvailability':
      return ask('ChangeAvailability', {
        operationalStatus: command.available ? 'Operative' : 'Inoperative',
        evse: command.connector ? { id: command.connector } : undefined,
      });
    case 'trigger': {
      const { message, connector } = command;
      // In 2.0.1 a status belongs to one plug, so asking for it must name one.
      const evse = message === 'status' ? { id: connector ?? 1, connectorId: 1 } : connector && { id: connector };
      return ask('TriggerMessage', { requestedMessage: TRIGGERS[message], evse });
    }
    case 'clearCache':
      return ask('ClearCache', {});
    case 'sendCards':
      return sendCards(pile, command.cards, traits);
    case 'readConfiguration':
      return ask('GetBaseReport', { requestId: randomInt(1, 2 ** 31), reportBase: 'FullInventory' });
    case 'changeConfiguration':
      return setVariable(pile, command.name, command.value);
    case 'rotateKey':
      return setVariable(pile, 'SecurityCtrlr.BasicAuthPassword', command.key);
    case 'getDiagnostics': {
      const request: OCPP20.GetLogRequest = {
        logType: 'DiagnosticsLog',
        requestId: command.commandId,
        log: { remoteLocation: command.url },
      };
      const answer = await pile.call('GetLog', request);
      const fileName = answer.kind === 'result' ? answer.fields.text('filename', 255) : null;
      return { ...maintenanceOutcome(answer), result: fileName ?? undefined };
    }
    case 'updateFirmware': {
      const { url, certificate, signature, commandId } = command;
      const signed = signature ? { signingCertificate: certificate, signature } : {};
      const firmware = { location: url, retrieveDateTime: new Date().toISOString(), ...signed };
      return ask('UpdateFirmware', { requestId: commandId, firmware });
    }
    default:
      return NOT_IN_OCPP;
  }
}

async function sendCards(pile: Peer, cards: OfflineCard[], traits: DeviceTraits): Promise<CommandOutcome> {
  // While this variable is off, a pile may refuse both calls. Where it cannot be changed, the list may still work.
  const switched = await setVariable(pile, 'LocalAuthListCtrlr.Enabled', 'true');
  const held = await pile.call('GetLocalListVersion', {});
  if (held.kind !== 'result') return afterSwitchingOn(switched, outcomeOf(held));

  const list: CardList = {
    version: held.fields.integer('versionNumber') ?? 0,
    perMessage: await getCount(pile, 'LocalAuthListCtrlr.ItemsPerMessage'),
    send(chunk, versionNumber, updateType) {
      const localAuthorizationList = chunk.map((card) => ({ idToken: tokenOf(card), idTokenInfo: tokenInfo(card) }));
      // An empty list is written by leaving it out.
      return pile.call('SendLocalList', { versionNumber, updateType, ...(chunk.length && { localAuthorizationList }) });
    },
  };
  const outcome = await replaceCards(cards, list, traits);
  if (outcome.status === 'accepted') await setVariable(pile, 'AuthCtrlr.LocalAuthorizeOffline', 'true');
  return afterSwitchingOn(switched, outcome);
}
