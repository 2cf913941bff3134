import type { OCPP16 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import { toReadings } from '../ocpp-j/samples';
import { connectorIn, orderRefIn } from './terms';

export const meterValues = handle<OCPP16.MeterValuesRequest, OCPP16.MeterValuesResponse>(
  ['connectorId', 'transactionId', 'meterValue'],
  async (pile, message) => {
    message.expect('connectorId', 'meterValue');
    const connector = connectorIn(message);
    const readings = toReadings(message.list('meterValue'), 'string');
    // Connector 0 is the main meter, which may count more than this charge.
    if (connector === 0 || !readings.length) return {};
    // Store before answering: a pile never resends what we confirmed.
    await pile.chargeEvent({ ref: orderRefIn(message), connector, tag: null, atMs: null, readings });
    return {};
  },
);
