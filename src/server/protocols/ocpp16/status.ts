import type { OCPP16 } from 'typed-ocpp';
import { handle, type Peer } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import type { StatusReport } from '../port';
import { faultOf } from './faults';
import { connectorIn } from './terms';

/** With 2.0.1's own word, which some piles send on either socket. */
type Status = OCPP16.StatusNotificationRequest['status'] | 'Occupied';

const STATUSES: Record<Status, StatusReport['status']> = {
  Available: 'available',
  Preparing: 'pluggedIn',
  Occupied: 'pluggedIn',
  Charging: 'charging',
  SuspendedEVSE: 'paused',
  SuspendedEV: 'paused',
  Finishing: 'pluggedIn',
  Reserved: 'unavailable',
  Unavailable: 'unavailable',
  Faulted: 'faulted',
};
const NAMES = Object.keys(STATUSES) as Status[];
const NO_ERROR = /^(no[ _-]?error|none|0+)$/i;

/** Stores a status that comes with its error code, as in 1.6. A fault counts even if the status cannot be read. */
export async function reportStatusWithFault(pile: Peer, message: Fields): Promise<void> {
  const connector = connectorIn(message, message.has('evseId') ? 'evseId' : 'connectorId');
  const status = message.oneOf(message.has('status') ? 'status' : 'connectorStatus', NAMES);
  const said = message.text('errorCode', 50);
  const errorCode = said && !NO_ERROR.test(said) ? said : status === 'Faulted' && 'OtherError';
  const details = [message.text('vendorErrorCode', 50), message.text('info', 50)];
  const faults = errorCode ? [faultOf(errorCode, details)] : [];
  if (status !== null && (connector !== null || faults.length)) {
    const atMs = message.instant('timestamp');
    return pile.status({ connector: connector ?? 0, status: STATUSES[status], faults, atMs });
  }
  for (const fault of faults) await pile.trouble({ connector: connector ?? 0, isOver: false, ...fault });
}

export const statusNotification = handle<OCPP16.StatusNotificationRequest, OCPP16.StatusNotificationResponse>(
  ['connectorId', 'errorCode', 'info', 'status', 'timestamp', 'vendorId', 'vendorErrorCode'],
  async (pile, message) => {
    message.expect('connectorId', 'errorCode', 'status');
    await reportStatusWithFault(pile, message);
    return {};
  },
);
