import type { Db, Row } from '../../../platform/db/database';
import type { Stop } from '../../../protocols/port';
import { openOrdersOf } from '../../piles/charging';
import { inferConnectorStatus } from '../../piles/connectors';
import { isFinal, orderOnPile } from '../find';
import { withFlag } from '../pricing/figures';
import { priceOrder } from '../pricing/price-order';
import { predates, storeReadings } from './readings';

type Order = Row<'orders'>;

/** Ends and prices the order that a stop belongs to. A stop that fits none is kept for an operator. */
export async function stopOrder(tx: Db, zone: string, pileId: number, stop: Stop, arrivedAtMs: number): Promise<void> {
  const stopKey = [stop.atMs, stop.milliWh].join('|');
  const { orderRef } = stop;
  const isNamed = typeof orderRef === 'number';
  const order = isNamed
    ? await orderOnPile(tx, pileId, orderRef)
    : await guessOrder(tx, pileId, stop, stopKey, arrivedAtMs);
  if (order?.stopKey === stopKey) return;

  // The pile's own stop replaces an end that we had to assume, but not another stop or a final bill.
  if (!order || order.endedBy === 'pile' || isFinal(order)) {
    await keepUnmatched(tx, pileId, stop, stopKey, arrivedAtMs);
    return;
  }

  await storeReadings(tx, order.id, stop.readings, arrivedAtMs);
  const ended = await priceOrder(tx, zone, order, {
    endedBy: 'pile',
    stopKey,
    stopReportedAtMs: stop.atMs,
    stopArrivedAtMs: arrivedAtMs,
    stopMilliWh: stop.milliWh,
    stopReason: stop.reason,
    notedFlags: isNamed ? order.notedFlags : withFlag(order.notedFlags, 'placeholderId'),
  });
  if (order.endedBy !== 'nextStart') await inferConnectorStatus(tx, order, 'stop', ended.endedAtMs ?? arrivedAtMs);
}

/** A stop names no connector, so with a placeholder for its id, its card and meter have to tell. */
async function guessOrder(
  tx: Db,
  pileId: number,
  stop: Stop,
  stopKey: string,
  arrivedAtMs: number,
): Promise<Order | undefined> {
  const open = (await openOrdersOf(tx, pileId)).filter((order) => !predates(order, stop.atMs, arrivedAtMs));
  const stoppedAlready = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('stopKey', '=', stopKey)
    .executeTakeFirst();
  // With no time in it, the same content may well end another charge.
  if (stoppedAlready && (stop.atMs !== null || !open.length)) return stoppedAlready;

  const byCard = open.filter(({ tag }) => tag !== null && tag === stop.tag?.toUpperCase());
  const meterGap = (order: Order): number => {
    const gap = (stop.milliWh ?? -1) - (order.startMilliWh ?? 0) - order.energyWh * 1000;
    return gap < -1000 ? Number.MAX_SAFE_INTEGER : gap;
  };
  return (byCard.length ? byCard : open).sort((a, b) => meterGap(a) - meterGap(b))[0];
}

async function keepUnmatched(tx: Db, pileId: number, stop: Stop, stopKey: string, arrivedAtMs: number): Promise<void> {
  const orderRef = typeof stop.orderRef === 'number' ? String(stop.orderRef) : null;
  await tx
    .insertInto('unmatchedStops')
    .values({
      pileId,
      stopKey: `${orderRef ?? ''}|${stopKey}`,
      orderRef,
      reportedAtMs: stop.atMs,
      milliWh: stop.milliWh,
      tag: stop.tag,
      stopReason: stop.reason,
      arrivedAtMs,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
