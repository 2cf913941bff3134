import type { Dialect } from '../ocpp-j/dialect';
import { heartbeat } from '../ocpp-j/heartbeat';
import { dataTransfer, fileProgressHandler, securityEventNotification } from '../ocpp-j/maintenance';
import { bootNotification } from './boot';
import { sendCommand } from './commands';
import { meterValues } from './meter-values';
import { statusNotification } from './status';
import { authorize, startTransaction, stopTransaction } from './transactions';

export const ocpp16: Dialect = {
  protocol: 'ocpp1.6',
  handlers: new Map([
    ['Authorize', authorize],
    ['BootNotification', bootNotification],
    ['DataTransfer', dataTransfer],
    ['DiagnosticsStatusNotification', fileProgressHandler('diagnostics')],
    ['FirmwareStatusNotification', fileProgressHandler('firmware')],
    ['Heartbeat', heartbeat],
    ['LogStatusNotification', fileProgressHandler('diagnostics')],
    ['MeterValues', meterValues],
    ['SecurityEventNotification', securityEventNotification],
    ['SignedFirmwareStatusNotification', fileProgressHandler('firmware')],
    ['StartTransaction', startTransaction],
    ['StatusNotification', statusNotification],
    ['StopTransaction', stopTransaction],
  ]),
  unsupported: ['SignCertificate'],
  carriesOnlyReadings: ({ action }) => action === 'MeterValues',
  errorFor: ({ kind, id }) =>
    kind !== 'unknownType' && id !== undefined ? { id, code: 'FormationViolation' } : undefined,
  wantsCompression: false,
  send: sendCommand,
};
