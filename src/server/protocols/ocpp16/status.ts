import type { OCPP16 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import type { StatusReport } from '../port';
import { faultOf } from './faults';
import { connectorIn } from './terms';

type Status = OCPP16.StatusNotificationRequest['status'];

const STATUSES: Record<Status, StatusReport['status']> = {
  Available: 'available',
  Preparing: 'pluggedIn',
  Charging: 'charging',
  SuspendedEVSE: 'paused',
  SuspendedEV: 'paused',
  Finishing: 'pluggedIn',
  Reserved: 'unavailable',
  Unavailable: 'unavailable',
  Faulted: 'faulted',
};

export const statusNotification = handle<OCPP16.StatusNotificationRequest, OCPP16.StatusNotificationResponse>(
  ['connectorId', 'errorCode', 'info', 'status', 'timestamp', 'vendorId', 'vendorErrorCode'],
  async (pile, message) => {
    message.expect('connectorId', 'errorCode', 'status');
    const connector = connectorIn(message);
    const status = message.oneOf('status', Object.keys(STATUSES) as Status[]);
    if (connector === null || status === null) return {};

    const errorCode = message.text('errorCode', 50) ?? 'NoError';
    const details = [message.text('vendorErrorCode', 50), message.text('info', 50)];
    const isWell = errorCode === 'NoError' && status !== 'Faulted';
    const faults = isWell ? [] : [faultOf(errorCode === 'NoError' ? 'OtherError' : errorCode, details)];
    await pile.status({ connector, status: STATUSES[status], faults, atMs: message.instant('timestamp') });
    return {};
  },
);
