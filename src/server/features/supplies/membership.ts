import { sql } from 'kysely';
import type { Phase } from '../../../contract/supplies/supplies';
import type { Change } from '../../kernel/change';
import { amongMany } from '../../platform/db/bulk-rows';
import { upsertRows } from '../../platform/db/bulk-writes';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { endAlarm, openAlarmsOf } from '../alarms/store';
import { obstacleTo } from '../commands/abilities';
import { cancelQueued, queueCommand, UNTIL_IT_RETURNS_MS } from '../commands/queue';
import { openOrdersOf } from '../piles/charging';
import { pileOf } from '../piles/find';
import { freedOrderIds } from '../power/queries';
import { resendSchedule } from '../power/schedules';
import { allSupplies, rootOf } from './trees';

// Piles joining and leaving supplies.

/** Any plan that is being made for these trees was made from what no longer holds. */
export async function voidPlans(tx: Db, supplyIds: (number | null | undefined)[]): Promise<void> {
  const all = await allSupplies(tx);
  const rootIds = all.filter(({ id }) => supplyIds.includes(id)).map((supply) => rootOf(all, supply).id);
  await tx.updateTable('supplies').set({ round: sql`round + 1` }).where(among('id', rootIds)).execute();
}

export function membershipOf(db: Db, pileId: number): Promise<Row<'supplyPiles'> | undefined> {
  return db.selectFrom('supplyPiles').selectAll().where('pileId', '=', pileId).executeTakeFirst();
}

/** A pile that comes from another supply keeps what it holds, and is counted with that. */
export async function joinSupply(change: Change, pileId: number, supplyId: number, phase: Phase | null): Promise<void> {
  const { tx } = change;
  const before = await membershipOf(tx, pileId);
  if (before?.supplyId === supplyId && before.phase === phase) return;
  if (!before) await cancelQueued(tx, pileId, ['setLimit']);
  await upsertRows(tx, 'supplyPiles', ['pileId'], [{ pileId, supplyId, phase }]);
  // On a supply a plan has other hours.
  if (!before) await resendSchedule(change, pileId);
  await voidPlans(tx, [supplyId, before?.supplyId]);
}

/** Its limits are taken off it whenever it is next online, and it gets its own schedule back. */
export async function leaveSupply(change: Change, pileId: number): Promise<void> {
  const { tx, actor, atMs } = change;
  const left = await tx.deleteFrom('supplyPiles').where('pileId', '=', pileId).returning('supplyId').executeTakeFirst();
  if (!left) return;
  await voidPlans(tx, [left.supplyId]);
  await cancelQueued(tx, pileId, ['setLimit']);
  for (const alarm of await openAlarmsOf(tx, pileId, 'supply')) await endAlarm(tx, alarm, atMs, actor.name);
  if (obstacleTo(await pileOf(tx, pileId), 'setLimit')) return;
  await queueCommand(
    change,
    { pileId, by: actor.name },
    { action: 'setLimit', limit: null },
    { lifeMs: UNTIL_IT_RETURNS_MS },
  );
  await resendSchedule(change, pileId);
  // On the supply only the planner knew of "charge now". From here on the pile must.
  const freedIds = await freedOrderIds(tx, pileId);
  for (const { id: orderId, connector } of await openOrdersOf(tx, pileId))
    if (freedIds.includes(orderId))
      await queueCommand(change, { pileId, by: actor.name }, { action: 'chargeNow' }, { connector, orderId });
}

export async function noteReboots(tx: Db, pileIds: number[]): Promise<void> {
  await tx
    .updateTable('supplyPiles')
    .set({ boots: sql`boots + 1` })
    .where(amongMany(tx, 'pileId', pileIds))
    .execute();
}
