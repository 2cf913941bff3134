import type { Insertable } from 'kysely';
import { inChunks } from '../../../platform/db/chunks';
import type { Db, Row, Tables } from '../../../platform/db/database';
import type { Start, Stop } from '../../../protocols/port';
import { priceOrder } from '../pricing/price-order';
import { storeReadings } from './readings';
import { judgeStart } from './start';

/** A charge that is over, with all that its pile reported of it. */
export interface FinishedCharge {
  pile: Row<'piles'>;
  start: Start & { atMs: number; milliWh: number };
  stop: Omit<Stop, 'orderRef' | 'tag'> & { atMs: number; milliWh: number };
}

/**
 * Stores and prices many finished charges, numbered in the order given, much faster than message by message.
 * They must be new, and begun by card or by plugging in: it looks for no repeat, open order or remote start to use up.
 */
export async function addFinishedCharges(tx: Db, zone: string, charges: FinishedCharge[]): Promise<void> {
  for (const chunk of inChunks(charges)) {
    const rows = [];
    for (const charge of chunk) rows.push(await valuesOf(tx, zone, charge));
    const orders = await tx.insertInto('orders').values(rows).returningAll().execute();
    // Ids are given in the order of the rows, but need not be returned in it.
    for (const [index, order] of orders.sort((a, b) => a.id - b.id).entries()) {
      const { stop } = chunk[index] as FinishedCharge;
      await storeReadings(tx, order.id, stop.readings, stop.atMs);
      await priceOrder(tx, zone, order);
    }
  }
}

async function valuesOf(
  db: Db,
  zone: string,
  { pile, start, stop }: FinishedCharge,
): Promise<Insertable<Tables['orders']>> {
  const { values } = await judgeStart(db, zone, pile, start, start.atMs);
  return {
    ...values,
    startKey: String(start.atMs),
    stopKey: String(stop.atMs),
    stopReportedAtMs: stop.atMs,
    stopArrivedAtMs: stop.atMs,
    stopMilliWh: stop.milliWh,
    stopReason: stop.reason,
    endedBy: 'pile',
  };
}
