import type { OCPP16 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import { toReadings } from '../ocpp-j/samples';
import { connectorIn, meterIn, orderRefIn, TAG_LENGTH, tagInfo } from './terms';

export const authorize = handle<OCPP16.AuthorizeRequest, OCPP16.AuthorizeResponse>(['idTag'], async (pile, message) => {
  message.expect('idTag');
  return { idTagInfo: tagInfo(await pile.authorize(message.text('idTag', TAG_LENGTH))) };
});

export const startTransaction = handle<OCPP16.StartTransactionRequest, OCPP16.StartTransactionResponse>(
  ['connectorId', 'idTag', 'meterStart', 'reservationId', 'timestamp'],
  async (pile, message) => {
    message.expect('connectorId', 'idTag', 'meterStart', 'timestamp');
    // A charge cannot be on the pile as a whole; one-socket chargers that say 0 mean their socket.
    const connector = connectorIn(message) || 1;
    const tag = message.text('idTag', TAG_LENGTH);
    const start = { atMs: message.instant('timestamp'), milliWh: meterIn(message, 'meterStart') };
    const { orderId, verdict, terms } = await pile.chargeEvent({
      ref: { by: 'start' },
      connector,
      tag,
      atMs: start.atMs,
      start,
      readings: [],
    });
    if (orderId === null || verdict === null) throw new Error('A start opened no order');
    return { transactionId: orderId, idTagInfo: tagInfo({ verdict, terms }) };
  },
);

export const stopTransaction = handle<OCPP16.StopTransactionRequest, OCPP16.StopTransactionResponse>(
  ['idTag', 'meterStop', 'timestamp', 'transactionId', 'reason', 'transactionData'],
  async (pile, message) => {
    message.expect('meterStop', 'timestamp', 'transactionId');
    const [ref, tag] = [orderRefIn(message), message.text('idTag', TAG_LENGTH)];
    const end = {
      atMs: message.instant('timestamp'),
      milliWh: meterIn(message, 'meterStop'),
      reason: message.text('reason', 50) ?? 'Local',
    };
    const readings = toReadings(message.list('transactionData'), 'string');
    await pile.chargeEvent({ ref, connector: null, tag, atMs: end.atMs, end, readings });
    // A stop cannot be refused, so there is nothing to say about its tag.
    return {};
  },
);
