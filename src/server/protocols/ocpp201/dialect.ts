import type { OCPP20 } from 'typed-ocpp';
import { type Dialect, type Handler, handle } from '../ocpp-j/dialect';
import { heartbeat } from '../ocpp-j/heartbeat';
import { dataTransfer, fileProgressHandler, securityEventNotification } from '../ocpp-j/maintenance';
import { bootNotification } from './boot';
import { sendCommand } from './commands';
import { notifyEvent } from './events';
import { statusNotification } from './status';
import { authorize, meterValues, transactionEvent } from './transactions';
import { notifyReport } from './variables';

/** These messages only need confirming, or the pile repeats them. The message log keeps what they said. */
const NOTICES: Record<string, string[]> = {
  ClearedChargingLimit: ['chargingLimitSource', 'evseId'],
  NotifyChargingLimit: ['chargingSchedule', 'evseId', 'chargingLimit'],
  NotifyCustomerInformation: ['data', 'tbc', 'seqNo', 'generatedAt', 'requestId'],
  NotifyDisplayMessages: ['messageInfo', 'requestId', 'tbc'],
  NotifyMonitoringReport: ['monitor', 'requestId', 'tbc', 'seqNo', 'generatedAt'],
  PublishFirmwareStatusNotification: ['status', 'location', 'requestId'],
  ReportChargingProfiles: ['requestId', 'chargingLimitSource', 'chargingProfile', 'tbc', 'evseId'],
  ReservationStatusUpdate: ['reservationId', 'reservationUpdateStatus'],
};

const HANDLERS: [string, Handler][] = [
  ['Authorize', authorize],
  ['BootNotification', bootNotification],
  ['DataTransfer', dataTransfer],
  ['FirmwareStatusNotification', fileProgressHandler('firmware')],
  ['Heartbeat', heartbeat],
  ['LogStatusNotification', fileProgressHandler('diagnostics')],
  ['MeterValues', meterValues],
  ['NotifyEvent', notifyEvent],
  ['NotifyReport', notifyReport],
  ['SecurityEventNotification', securityEventNotification],
  ['StatusNotification', statusNotification],
  ['TransactionEvent', transactionEvent],
  ...Object.entries(NOTICES).map(([action, known]): [string, Handler] => [
    action,
    handle<Record<string, unknown>, object>(known, async () => ({})),
  ]),
];

export const ocpp201: Dialect = {
  protocol: 'ocpp2.0.1',
  // Any message may carry a vendor's own data.
  handlers: new Map(HANDLERS.map(([action, { known, run }]) => [action, { known: [...known, 'customData'], run }])),
  unsupported: [
    'Get15118EVCertificate',
    'GetCertificateStatus',
    'NotifyEVChargingNeeds',
    'NotifyEVChargingSchedule',
    'SignCertificate',
  ],
  carriesOnlyReadings({ action, payload }) {
    const { eventType, triggerReason } = payload as Partial<OCPP20.TransactionEventRequest>;
    const isTimed = triggerReason === 'MeterValuePeriodic' || triggerReason === 'MeterValueClock';
    return action === 'MeterValues' || (eventType === 'Updated' && isTimed);
  },
  errorFor: ({ kind, id = '-1' }) => ({
    id,
    code: kind === 'unknownType' ? 'MessageTypeNotSupported' : 'RpcFrameworkError',
  }),
  wantsCompression: true,
  send: sendCommand,
};
