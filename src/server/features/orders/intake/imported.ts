import type { Change } from '../../../kernel/change';
import type { Db, Row } from '../../../platform/db/database';
import { priceOrder } from '../pricing/price-order';
import { chargeRightsAt } from '../rights';
import { newOrder } from './open-order';

/** A charge from another platform's history. */
export interface ImportedCharge {
  startMs: number;
  /** Null when that platform has no end for it. */
  endMs: number | null;
  energyWh: number;
  connector: number;
  tag?: string | undefined;
}

function stopOf({ startMs, endMs, energyWh }: ImportedCharge) {
  return { stopReportedAtMs: endMs, stopArrivedAtMs: endMs ?? startMs, stopMilliWh: energyWh * 1000 };
}

/** `startKey` is what the charge is known by on its pile, so that a second import finds it. */
export async function addImportedOrder(
  { tx, zone }: Change,
  pile: Row<'piles'>,
  startKey: string,
  charge: ImportedCharge,
): Promise<Row<'orders'>> {
  const { startMs, connector } = charge;
  // Who was allowed to charge, and what a guest owed, was settled on the other platform.
  const { ownerId, payerId, carId, startMethod, tag } = await chargeRightsAt(
    tx,
    zone,
    pile,
    charge.tag ?? null,
    startMs,
  );
  const parties = { ownerId, payerId: ownerId, carId: payerId === ownerId ? carId : null, startMethod, tag };
  const order = newOrder(
    pile,
    zone,
    { connector, atMs: startMs, milliWh: 0 },
    { startedAtMs: startMs, arrivedAtMs: startMs },
    parties,
  );
  return priceOrder(tx, zone, order, { imported: 1, startKey, endedBy: 'pile', ...stopOf(charge) });
}

/** Gives an imported order the end that it lacked. */
export async function endImportedOrder(
  { tx, zone }: Change,
  order: Row<'orders'>,
  charge: ImportedCharge,
): Promise<void> {
  await priceOrder(tx, zone, order, stopOf(charge));
}

export function findByStart(db: Db, pileId: number, startKey: string): Promise<Row<'orders'> | undefined> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('startKey', '=', startKey)
    .executeTakeFirst();
}
