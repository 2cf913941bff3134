import { setTimeout as rest } from 'node:timers/promises';
import { MINUTE_MS } from '../../../calendar/business-time';
import { overrunWh } from '../../../power-profile/overrun';
import { fingerprintOf } from '../../../power-profile/profile';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import { amongMany } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';
import { ordersById } from '../orders/find';
import { noteFlag } from '../orders/note-flag';
import { flagsIn } from '../orders/pricing/figures';
import { explainOrder } from '../orders/pricing/on-thread';
import { profileOf } from './profile';

// Some piles accept a schedule and then charge at any hour. This watches charges from outside the path of the piles'
// messages, which it would otherwise slow down.

const ROUND_MS = 1000;
const ORDERS_PER_ROUND = 200;
/** So many charges are judged in a round, each with a rest, as judging reads all of their readings. */
const JUDGED_PER_ROUND = 20;
const REST_MS = 10;
/** After a restart, the charges that ended meanwhile are among this many of the latest orders. */
const LOOK_BACK_ORDERS = 1000;
/** Less than this may be a car that is waking up, or a pile that is slow to obey. */
const NOTABLE_WH = 500;
/** A "charge now" this long before a start may be what began it. */
const START_WINDOW_MS = 30 * MINUTE_MS;

function onScheduledPiles(db: Db) {
  return db
    .selectFrom('orders')
    .select('orders.id')
    .where('imported', '=', 0)
    .where(({ exists, selectFrom }) =>
      exists(selectFrom('schedules').select('pileId').whereRef('schedules.pileId', '=', 'orders.pileId')),
    );
}

/** Flags each charge that ended on a pile whose schedule did not allow it. */
export function watchForIgnoredSchedules(core: Core): Job {
  const { db } = core;
  /** The orders that have yet to be judged, in the order of their next turn. */
  const watched = new Set<number>();
  let seenId: number | undefined;

  async function watchNewOrders(): Promise<void> {
    const latest = await db.selectFrom('orders').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();
    const latestId = latest?.id ?? 0;
    if (latestId === seenId) return;
    const open = seenId === undefined ? await onScheduledPiles(db).where('endedBy', 'is', null).execute() : [];
    const afterId = seenId ?? latestId - LOOK_BACK_ORDERS;
    const added = await onScheduledPiles(db).where('id', '>', afterId).where('id', '<=', latestId).execute();
    for (const { id } of [...open, ...added]) watched.add(id);
    seenId = latestId;
  }

  return repeat(core.log, 'watching for ignored schedules', ROUND_MS, async () => {
    await watchNewOrders();
    const ids = [...watched].slice(0, ORDERS_PER_ROUND);
    if (!ids.length) return;
    const states = db.selectFrom('orders').select(['id', 'endedBy', 'staleSinceMs']);
    const known = await states.where(amongMany(db, 'id', ids)).execute();
    const ended = known.filter(({ endedBy, staleSinceMs }) => endedBy !== null && staleSinceMs === null);
    const dueIds = ended.slice(0, JUDGED_PER_ROUND).map(({ id }) => id);
    for (const id of ids) watched.delete(id);
    for (const { id } of known) if (!dueIds.includes(id)) watched.add(id);

    for (const order of dueIds.length ? await ordersById(db, dueIds) : []) {
      if (await ranAgainstSchedule(core, order)) {
        const options = { chore: 'pricing', piles: () => [order.pileId] };
        await core.commit((tx) => noteFlag(tx, order.id, 'scheduleIgnored', Date.now()), options);
      }
      await rest(REST_MS);
    }
  });
}

export async function ranAgainstSchedule(core: Pick<Core, 'db' | 'zone'>, order: Row<'orders'>): Promise<boolean> {
  const { db, zone } = core;
  const isDecided = flagsIn(order.flags).some((flag) => flag === 'scheduleIgnored' || flag === 'clockWrong');
  if (order.status !== 'finished' || order.energyWh < NOTABLE_WH || order.prunedAtMs !== null || isDecided)
    return false;
  const pile = await db
    .selectFrom('schedules')
    .innerJoin('piles', 'piles.id', 'schedules.pileId')
    .select(['piles.id', 'tariffId', 'ratedW', 'heldPlan', 'heldFingerprint', 'acceptedAtMs'])
    .where('pileId', '=', order.pileId)
    .where('schedules.status', 'in', ['active', 'rejected'])
    .executeTakeFirst();
  if (!pile?.heldPlan || pile.acceptedAtMs === null || pile.acceptedAtMs >= (order.endedAtMs ?? 0)) return false;
  const profile = await profileOf(db, zone, pile, JSON.parse(pile.heldPlan));
  // The plan may come to other hours today than those that the pile was sent.
  if (fingerprintOf(profile, pile.ratedW) !== pile.heldFingerprint || (await wasFreed(db, order))) return false;
  const { curve } = await explainOrder(core, order);
  return overrunWh(profile, pile.ratedW, curve, pile.acceptedAtMs) >= NOTABLE_WH;
}

async function wasFreed(db: Db, { id, pileId, startedAtMs }: Row<'orders'>): Promise<boolean> {
  const command = await db
    .selectFrom('commands')
    .select('id')
    .where('pileId', '=', pileId)
    .where('action', '=', 'chargeNow')
    .where('status', 'in', ['sent', 'accepted', 'unknown'])
    .where((eb) =>
      eb.or([
        eb('orderId', '=', id),
        eb('orderId', 'is', null).and('createdAtMs', '>=', startedAtMs - START_WINDOW_MS),
      ]),
    )
    .limit(1)
    .executeTakeFirst();
  return !!command;
}
