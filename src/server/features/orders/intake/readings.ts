import { isBelievable } from '../../../../pricing/pile-clock';
import { inChunks } from '../../../platform/db/chunks';
import type { Db, Row } from '../../../platform/db/database';
import type { PileReading, ReadingsReport } from '../../../protocols/port';
import { openOrdersOf } from '../../piles/charging';
import { isFinal } from '../find';
import { withFlag } from '../pricing/figures';
import { type SentReading, storeSentReadings } from '../reading-batches';
import { NOT_REPORTED } from '../tables';

export interface Arrival {
  pileId: number;
  report: ReadingsReport;
  arrivedAtMs: number;
}

/**
 * Stores many piles' readings and marks their orders stale. Pricing follows in the background, so that the cost of
 * a reading does not grow with the length of its charge. Readings that fit no order bill nothing.
 */
export async function recordReadings(tx: Db, arrivals: Arrival[]): Promise<void> {
  const rows: SentReading[] = [];
  for (const arrival of arrivals) {
    const { pileId, report, arrivedAtMs } = arrival;
    const orderId = typeof report.orderRef === 'number' ? report.orderRef : await inferOrder(tx, arrival);
    if (orderId === undefined) continue;
    for (const { atMs, milliWh, powerW } of report.readings) {
      rows.push([orderId, pileId, atMs ?? NOT_REPORTED, milliWh ?? NOT_REPORTED, powerW ?? NOT_REPORTED, arrivedAtMs]);
    }
  }
  await storeSentReadings(tx, rows);
}

/** Readings that name no order belong to the only one that is open on their connector, unless they are older. */
async function inferOrder(tx: Db, { pileId, report, arrivedAtMs }: Arrival): Promise<number | undefined> {
  const { orderRef, connector, readings } = report;
  const open = (await openOrdersOf(tx, pileId)).filter((order) => connector === null || order.connector === connector);
  const [order] = open;
  if (!order || open.length > 1 || isFinal(order)) return undefined;
  if (readings.every(({ atMs }) => predates(order, atMs, arrivedAtMs))) return undefined;

  const notedFlags = orderRef === 'placeholder' ? withFlag(order.notedFlags, 'placeholderId') : order.notedFlags;
  if (notedFlags !== order.notedFlags)
    await tx.updateTable('orders').set({ notedFlags }).where('id', '=', order.id).execute();
  return order.id;
}

/** Whether a message is from before an order began, as far as the pile's clock can be trusted to say. */
export function predates(order: Row<'orders'>, atMs: number | null, arrivedAtMs: number): boolean {
  const isDated = atMs !== null && isBelievable({ reportedAtMs: atMs, arrivedAtMs });
  return isDated && order.startReportedAtMs === order.startedAtMs && atMs < order.startedAtMs;
}

/** For readings that come with a start or a stop, whose order is priced in the same commit. */
export async function storeReadings(
  tx: Db,
  orderId: number,
  readings: PileReading[],
  arrivedAtMs: number,
): Promise<void> {
  const rows = readings.map(({ atMs, milliWh, powerW }) => ({
    orderId,
    reportedAtMs: atMs ?? NOT_REPORTED,
    milliWh: milliWh ?? NOT_REPORTED,
    powerW: powerW ?? NOT_REPORTED,
    arrivedAtMs,
  }));
  for (const chunk of inChunks(rows)) {
    await tx
      .insertInto('readings')
      .values(chunk)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
