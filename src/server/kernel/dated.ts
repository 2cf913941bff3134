import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, instantAt } from '../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../calendar/time-of-day';
import { allOf } from '../platform/db/conditions';

/** When a change made now begins. Piles stamp in whole seconds, so a charge in this very second is after it. */
export function effectiveNow(atMs = Date.now()): number {
  return Math.floor(atMs / 1000) * 1000;
}

/** The row in force at an instant, of rows in time order. The first also covers all earlier time. */
export function inForceAt<Dated extends { fromMs: number }>(rows: Dated[], atMs: number): Dated | undefined {
  return rows.findLast(({ fromMs }) => fromMs <= atMs) ?? rows[0];
}

/** A list's `from` and `to` filters, in business days, both included. */
interface Days {
  from?: string | undefined;
  to?: string | undefined;
}

export function withinDays(instantColumn: string, { from, to }: Days, zone: string): Expression<SqlBool> {
  const instant = sql.ref(instantColumn);
  return allOf(
    from && sql`${instant} >= ${instantAt(from, 0, zone)}`,
    to && sql`${instant} < ${instantAt(to, MINUTES_PER_DAY, zone)}`,
  );
}

/** An order's stored day decides, as it does for the counts. The instants, wide enough for any zone, are for the index. */
export function ordersWithinDays({ from, to }: Days): Expression<SqlBool> {
  return allOf(
    from && sql`orders.day >= ${from} and orders."startedAtMs" >= ${Date.parse(from) - DAY_MS}`,
    to && sql`orders.day <= ${to} and orders."startedAtMs" < ${Date.parse(to) + 2 * DAY_MS}`,
  );
}
