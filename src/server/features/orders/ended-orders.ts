import { setTimeout as rest } from 'node:timers/promises';
import type { Expression, SqlBool } from 'kysely';
import type { Core } from '../../kernel/app';
import type { Job } from '../../platform/background';
import { repeat } from '../../platform/background';
import { amongMany } from '../../platform/db/bulk-rows';
import type { Row } from '../../platform/db/database';
import { ordersById } from './find';

// Learns of charges that have ended from outside the path of the piles' messages, which it would otherwise slow down.

const ROUND_MS = 1000;
const ORDERS_PER_ROUND = 200;
/** So many are handled in a round, each with a rest. */
const HANDLED_PER_ROUND = 20;
const REST_MS = 10;
/** After a restart, the charges that ended meanwhile are among this many of the latest orders. */
const LOOK_BACK_ORDERS = 1000;

/** Hands over each live order that `which` picks, once it is over and priced. After a restart, some come again. */
export function watchEndedOrders(
  { db, log }: Core,
  name: string,
  which: Expression<SqlBool>,
  handle: (order: Row<'orders'>) => Promise<unknown>,
): Job {
  const picked = db.selectFrom('orders').select('orders.id').where('imported', '=', 0).where(which);
  /** The orders that have yet to be handled, in the order of their next turn. */
  const watched = new Set<number>();
  let seenId: number | undefined;

  async function watchNewOrders(): Promise<void> {
    const latest = await db.selectFrom('orders').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
    const latestId = latest?.id ?? 0;
    if (latestId === seenId) return;
    const open = seenId === undefined ? await picked.where('endedBy', 'is', null).execute() : [];
    const afterId = seenId ?? latestId - LOOK_BACK_ORDERS;
    const added = await picked.where('id', '>', afterId).where('id', '<=', latestId).execute();
    for (const { id } of [...open, ...added]) watched.add(id);
    seenId = latestId;
  }

  return repeat(log, name, ROUND_MS, async () => {
    await watchNewOrders();
    const ids = [...watched].slice(0, ORDERS_PER_ROUND);
    if (!ids.length) return;
    const states = db.selectFrom('orders').select(['id', 'endedBy', 'staleSinceMs']);
    const known = await states.where(amongMany(db, 'id', ids)).execute();
    const ended = known.filter(({ endedBy, staleSinceMs }) => endedBy !== null && staleSinceMs === null);
    const dueIds = ended.slice(0, HANDLED_PER_ROUND).map(({ id }) => id);
    for (const id of ids) watched.delete(id);
    for (const { id } of known) if (!dueIds.includes(id)) watched.add(id);

    for (const order of dueIds.length ? await ordersById(db, dueIds) : []) {
      await handle(order);
      await rest(REST_MS);
    }
  });
}
