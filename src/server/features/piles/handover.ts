import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { bit } from '../../platform/db/columns';
import type { Db } from '../../platform/db/database';

export interface Handover {
  /** Null leaves the pile with no owner. */
  ownerId: number | null;

  fromMs?: number | undefined;
  isRetirement?: boolean;
  closingWh?: number | undefined;
  reason?: string | null | undefined;
}

/** The last reading of a pile's present device, in Wh. */
export async function lastMeterWh(db: Db, pileId: number, beforeMs = Number.MAX_SAFE_INTEGER): Promise<number | null> {
  const swap = await db
    .selectFrom('pileSwaps')
    .select(['fromMs', 'openingWh'])
    .where('pileId', '=', pileId)
    .where('fromMs', '<=', beforeMs)
    .orderBy('id', 'desc')
    .executeTakeFirst();
  const order = await db
    .selectFrom('orders')
    .select(['startMilliWh', 'energyWh'])
    .where('pileId', '=', pileId)
    .where('startedAtMs', '>=', swap?.fromMs ?? 0)
    .where('startedAtMs', '<', beforeMs)
    .where('startMilliWh', 'is not', null)
    .where('status', '!=', 'review')
    .where('imported', '=', 0)
    .orderBy('startedAtMs', 'desc')
    .limit(1)
    .executeTakeFirst();
  return order ? Math.round((order.startMilliWh ?? 0) / 1000) + order.energyWh : (swap?.openingWh ?? null);
}

/**
 * The one way in which a pile changes hands: by transfer, retirement, acceptance or an edit. Whose cards it accepts
 * is read from the dated record that is added here.
 */
export async function handOver({ tx, actor, atMs, emit }: Change, pileId: number, handover: Handover): Promise<void> {
  const { ownerId, reason, isRetirement = false, fromMs = effectiveNow(atMs) } = handover;
  const earlier = await tx
    .selectFrom('ownerships')
    .select('ownerId')
    .where('pileId', '=', pileId)
    .orderBy('id', 'desc')
    .executeTakeFirst();
  if (earlier?.ownerId || isRetirement) await emit('pileGivenUp', { pileId, fromMs });
  if (!earlier && ownerId === null && !isRetirement) return;

  const isFirstOwner = !earlier && ownerId !== null;
  const closingWh = handover.closingWh ?? (isFirstOwner ? null : await lastMeterWh(tx, pileId, handover.fromMs));
  await tx
    .insertInto('ownerships')
    .values({ pileId, ownerId, fromMs, closingWh, reason, createdBy: actor.name, isRetirement: bit(isRetirement) })
    .execute();
  await tx
    .updateTable('piles')
    .set({ ownerId, retiredAtMs: isRetirement ? fromMs : null })
    .where('id', '=', pileId)
    .execute();
  if (isFirstOwner) await emit('firstOwnerBound', { pileId, ownerId });
}
