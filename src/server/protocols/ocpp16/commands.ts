import type { OCPP16 } from 'typed-ocpp';
import { outcomeOf, type Peer } from '../ocpp-j/dialect';
import type { CommandOutcome, PileCommand } from '../port';
import { sendScheduleCommand } from './charging-profiles';
import { sendMaintenance } from './maintenance';

export async function sendCommand(pile: Peer, command: PileCommand): Promise<CommandOutcome> {
  switch (command.action) {
    case 'start': {
      const request: OCPP16.RemoteStartTransactionRequest = { connectorId: command.connector, idTag: command.tag };
      return outcomeOf(await pile.call('RemoteStartTransaction', request));
    }
    case 'stop': {
      const request: OCPP16.RemoteStopTransactionRequest = { transactionId: command.orderId };
      return outcomeOf(await pile.call('RemoteStopTransaction', request));
    }
    case 'setSchedule':
    case 'clearSchedule':
    case 'liftLimit':
    case 'startUnlimited':
      return sendScheduleCommand(pile, command);
    default:
      return sendMaintenance(pile, command);
  }
}
