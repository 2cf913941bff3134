import { effectiveNow } from '../../kernel/dated';
import type { Db, Row } from '../../platform/db/database';
import { relocate } from '../orders/pricing/rollups';
import { handOver } from './handover';

type Pile = Row<'piles'>;

/** Keeps the dated records, and the orders that depend on them, in step with a pile that was just saved. */
export async function followPileEdit(tx: Db, before: Pile | undefined, after: Pile, by = ''): Promise<void> {
  // Until a pile has been heard from, an edit corrects a mistake instead of recording a change.
  const isCorrection = after.lastSeenAtMs === null && !(await hasOrders(tx, after.id));
  if (after.ownerId !== (before?.ownerId ?? null)) await assignOwner(tx, after, isCorrection, by);
  if (after.tariffId !== (before?.tariffId ?? null)) await assignTariff(tx, after, isCorrection);
  if (!before) return;

  const { departmentId, regionCode } = after;
  const orders = tx.selectFrom('orders').selectAll().where('pileId', '=', after.id);
  if (departmentId !== before.departmentId) await relocate(tx, await orders.execute(), { departmentId });
  // Earlier charges took place where they did; only those with no known place learn it.
  if (regionCode !== before.regionCode) {
    await relocate(tx, await orders.where('regionCode', 'is', null).execute(), { regionCode });
  }
  // A rating that was typed too low makes honest charges look impossible.
  if (after.ratedW > before.ratedW) {
    await tx
      .updateTable('orders')
      .where('pileId', '=', after.id)
      .set({ ratedW: after.ratedW, staleSinceMs: Date.now() })
      .where('status', 'in', ['charging', 'review'])
      .execute();
  }
}

async function hasOrders(tx: Db, pileId: number): Promise<boolean> {
  return !!(await tx.selectFrom('orders').select('id').where('pileId', '=', pileId).limit(1).executeTakeFirst());
}

async function assignOwner(tx: Db, { id: pileId, ownerId }: Pile, isCorrection: boolean, by: string): Promise<void> {
  const held = await tx.selectFrom('ownerships').select('ownerId').where('pileId', '=', pileId).execute();
  await handOver(tx, pileId, { ownerId, by });
  // A transfer or a retirement that was recorded on purpose is no mistake.
  if (!isCorrection || held.length !== 1 || held[0]?.ownerId === null) return;
  await tx.deleteFrom('ownerships').where('pileId', '=', pileId).execute();
  await handOver(tx, pileId, { ownerId, by });
}

async function assignTariff(tx: Db, { id: pileId, tariffId }: Pile, isCorrection: boolean): Promise<void> {
  if (isCorrection) await tx.deleteFrom('pileTariffs').where('pileId', '=', pileId).execute();
  await tx.insertInto('pileTariffs').values({ pileId, tariffId, fromMs: effectiveNow() }).execute();
  await tx
    .updateTable('orders')
    .set({ staleSinceMs: Date.now() })
    .where('pileId', '=', pileId)
    .where('tariffVersionId', 'is', null)
    .where('settledWh', 'is', null)
    .execute();
}
