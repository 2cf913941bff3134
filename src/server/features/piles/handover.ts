import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { lastMeterWh } from './meter';

export interface Handover {
  /** Null leaves the pile with no owner. */
  ownerId: number | null;
  fromMs?: number | undefined;
  isRetirement?: boolean;
  closingWh?: number | undefined;
  reason?: string | null | undefined;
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
  if (earlier?.ownerId || isRetirement) await emit('pileGivenUp', { pileId, fromMs: effectiveNow(atMs) });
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
  if (earlier) await emit('pileChangedHands', { pileId, ownerId });
}

/** A pile's dated owners, oldest first. */
export function ownershipsOf(db: Db, pileId: number): Promise<Row<'ownerships'>[]> {
  return db.selectFrom('ownerships').selectAll().where('pileId', '=', pileId).orderBy('id').execute();
}

/** The orders of a pile that started in a stretch of time, oldest first. */
export function ordersStarted(
  db: Db,
  pileId: number,
  fromMs: number,
  untilMs = Number.MAX_SAFE_INTEGER,
): Promise<Row<'orders'>[]> {
  const orders = db.selectFrom('orders').selectAll().where('pileId', '=', pileId);
  return orders
    .where('startedAtMs', '>=', fromMs)
    .where('startedAtMs', '<', untilMs)
    .orderBy('startedAtMs')
    .orderBy('id')
    .execute();
}

/** For a pile whose installation came to nothing. Its next owner must not cover the charges made at that site. */
export async function returnToStock({ tx, actor, atMs }: Change, pileId: number): Promise<void> {
  if ((await ownershipsOf(tx, pileId)).length) return;
  await tx
    .insertInto('ownerships')
    .values({ pileId, fromMs: effectiveNow(atMs), createdBy: actor.name })
    .execute();
}

/** Dates the owner whom an acceptance has just bound back to the mounting, and marks their charges so far as trials. */
export async function recordTrial({ tx, atMs, emit }: Change, pile: Row<'piles'>, mountedAtMs: number): Promise<void> {
  const [held, earlier] = (await ownershipsOf(tx, pile.id)).reverse();
  if (!held) return;
  const fromMs = earlier ? Math.max(mountedAtMs, earlier.fromMs) : Number.MIN_SAFE_INTEGER;
  const start = earlier && { fromMs, closingWh: await lastMeterWh(tx, pile.id, fromMs) };
  await tx
    .updateTable('ownerships')
    .set({ ...start, trialUntilMs: effectiveNow(atMs) })
    .where('id', '=', held.id)
    .execute();
  await emit('holderBackdated', { pile, orders: await ordersStarted(tx, pile.id, fromMs) });
}
