import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import { overrunWh } from '../../../power-profile/overrun';
import { fingerprintOf } from '../../../power-profile/profile';
import type { Core } from '../../kernel/app';
import type { Job } from '../../platform/background';
import type { Db, Row } from '../../platform/db/database';
import { watchEndedOrders } from '../orders/ended-orders';
import { noteFlag } from '../orders/note-flag';
import { flagsIn } from '../orders/pricing/figures';
import { explainOrder } from '../orders/pricing/on-thread';
import { profileOf } from './profile';

/** Less than this may be a car that is waking up, or a pile that is slow to obey. */
const NOTABLE_WH = 500;
/** A "charge now" this long before a start may be what began it. */
const START_WINDOW_MS = 30 * MINUTE_MS;

/** Some piles accept a schedule and then charge at any hour. This flags each such charge once it has ended. */
export function watchForIgnoredSchedules(core: Core): Job {
  const isScheduled = sql<SqlBool>`exists (select 1 from schedules where schedules."pileId" = orders."pileId")
    and not exists (select 1 from "supplyPiles" where "supplyPiles"."pileId" = orders."pileId")`;
  return watchEndedOrders(core, 'watching for ignored schedules', isScheduled, async (order) => {
    if (!(await ranAgainstSchedule(core, order))) return;
    const options = { chore: 'pricing', piles: () => [order.pileId] };
    await core.commit((tx) => noteFlag(tx, order.id, 'scheduleIgnored', Date.now()), options);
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
