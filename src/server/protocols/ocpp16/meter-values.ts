import type { OCPP16 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import { toReadings } from '../ocpp-j/samples';
import type { PileReading } from '../port';
import { connectorIn, orderRefIn } from './terms';

export function readingsIn(meterValues: Fields[]): PileReading[] {
  return toReadings(meterValues, (sample, powerByUnit) => {
    const unit = sample.text('unit', 20)?.toLowerCase() ?? '';
    const power = Object.hasOwn(powerByUnit, unit) ? powerByUnit[unit] : undefined;
    return power === undefined ? null : sample.scaled('value', power, 'string');
  });
}

export const meterValues = handle<OCPP16.MeterValuesRequest, OCPP16.MeterValuesResponse>(
  ['connectorId', 'transactionId', 'meterValue'],
  async (pile, message) => {
    message.expect('connectorId', 'meterValue');
    const connector = connectorIn(message);
    const readings = readingsIn(message.list('meterValue'));
    // Connector 0 is the main meter, which may count more than this charge.
    if (connector === 0 || !readings.length) return {};
    // Store before answering: a pile never resends what we confirmed.
    await pile.chargeEvent({ ref: orderRefIn(message), connector, tag: null, atMs: null, readings });
    return {};
  },
);
