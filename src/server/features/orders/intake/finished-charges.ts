import { inChunks } from '../../../platform/db/chunks';
import type { Db, Row } from '../../../platform/db/database';
import type { PileReading } from '../../../protocols/port';
import { priceOrders } from '../pricing/price-order';
import type { OrderEdit } from '../pricing/save-orders';
import { asStored } from '../readings';
import { loadRights } from '../rights';
import type { Start } from './open-order';
import { judgeStart } from './open-order';

/** A charge that is over, with all that its pile reported of it. */
export interface FinishedCharge {
  pile: Row<'piles'>;
  start: Start & { atMs: number; milliWh: number };
  stop: { atMs: number; milliWh: number; reason: string | null; readings: PileReading[] };
}

/**
 * Stores and prices many finished charges, numbered in the order given, also several of one pile.
 * They must be new, and begun by card or by plugging in: it looks for no repeat, open order or remote start to use up.
 */
export async function addFinishedCharges(tx: Db, zone: string, charges: FinishedCharge[]): Promise<void> {
  for (const chunk of inChunks(charges)) {
    const rightsOf = await loadRights(
      tx,
      chunk.map(({ pile, start }) => ({ pileId: pile.id, tag: start.tag })),
    );
    const edits = chunk.map(
      ({ pile, start, stop }): OrderEdit => ({
        order: judgeStart({ pile, rights: rightsOf(pile.id) }, zone, start, start.atMs).order,
        facts: {
          startKey: String(start.atMs),
          stopKey: String(stop.atMs),
          stopReportedAtMs: stop.atMs,
          stopArrivedAtMs: stop.atMs,
          stopMilliWh: stop.milliWh,
          stopReason: stop.reason,
          endedBy: 'pile',
        },
        readings: stop.readings.map((reading) => asStored(reading, stop.atMs)),
      }),
    );
    await priceOrders(tx, zone, edits);
  }
}
