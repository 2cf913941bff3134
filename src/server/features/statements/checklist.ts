import { sql } from 'kysely';
import { addDays } from '../../../calendar/business-time';
import { addMonths, monthStartMs } from '../../../calendar/months';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/statements/statements';
import type { View } from '../../kernel/view';
import { countWhere } from '../../platform/db/conditions';
import { visibleOrders } from '../orders/queries';
import { stoppedBy, visibleStops } from '../orders/unmatched-stops';
import { listDebts } from '../shares/balances';
import { visibleGuestOrders } from '../shares/guest-orders';
import { lastMonth } from './queries';

/** It counts earlier months too: closing takes in those that are open, and the adjustments to those that are not. */
export async function getClosingChecklist(
  { db, actor, zone }: View,
  month = lastMonth(zone),
): Promise<OutputOf<typeof api.getClosingChecklist>> {
  const untilMs = monthStartMs(addMonths(month, 1), zone);
  const lastDay = addDays(`${addMonths(month, 1)}-01`, -1);
  const all = sql<number>`count(*)`;
  const orders = visibleOrders(db, actor).clearSelect();

  const waiting = orders
    .select([countWhere(sql`status = 'review'`).as('inReview'), countWhere(sql`status = 'charging'`).as('stillOpen')])
    .where('status', 'in', ['charging', 'review'])
    .where('startedAtMs', '<', untilMs);
  // Only the mark is in the condition, so that both stores read the few stale orders through their index.
  const stale = orders
    .select(countWhere(sql`status = 'finished' and "startedAtMs" < ${untilMs}`).as('beingPriced'))
    .where('staleSinceMs', 'is not', null);
  const stops = visibleStops(db, actor)
    .clearSelect()
    .select(all.as('unmatchedStops'))
    .where('dismissed', '=', 0)
    .where(stoppedBy(lastDay, zone));
  const unpaid = db
    .selectFrom(visibleGuestOrders(db, actor).as('guestOrders'))
    .select(countWhere(sql`state = 'unpaid' and "startedAtMs" < ${untilMs}`).as('unpaidGuestOrders'));
  return {
    month,
    lastDay,
    overpayments: (await listDebts({ db, actor }, { isOverpaid: true, pageNo: 1, pageSize: 1 })).total,
    ...(await waiting.executeTakeFirstOrThrow()),
    ...(await stale.executeTakeFirstOrThrow()),
    ...(await stops.executeTakeFirstOrThrow()),
    ...(await unpaid.executeTakeFirstOrThrow()),
  };
}
