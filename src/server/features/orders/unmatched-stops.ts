import { type Expression, type SqlBool, sql } from 'kysely';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/orders/orders';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { bit } from '../../platform/db/columns';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { meterWh } from './queries';

export function visibleStops(db: Db, actor: Actor) {
  return db
    .selectFrom('unmatchedStops')
    .innerJoin('piles', 'piles.id', 'unmatchedStops.pileId')
    .selectAll('unmatchedStops')
    .select('piles.code as pileCode')
    .where(mayRead.piles(actor));
}

/** By the pile's clock or by ours, since a pile may report late, or with a wrong time. */
export function stoppedBy(day: string, zone: string): Expression<SqlBool> {
  const endMs = instantAt(day, MINUTES_PER_DAY, zone);
  return sql`("reportedAtMs" < ${endMs} or "arrivedAtMs" < ${endMs})`;
}

export function listUnmatchedStops(
  { db, actor, zone }: View,
  input: Given<typeof api.listUnmatchedStops>,
): Promise<OutputOf<typeof api.listUnmatchedStops>> {
  const filters = allOf(
    input.pileCode && contains('code', input.pileCode),
    equals('dismissed', bit(input.dismissed)),
    input.to && stoppedBy(input.to, zone),
  );
  return paginate(visibleStops(db, actor).where(filters), input, {
    newestFirst: ['unmatchedStops.id'],
    show: (row) => ({
      ...row,
      stoppedAt: isoOf(row.reportedAtMs),
      receivedAt: isoOf(row.arrivedAtMs),
      meterWh: meterWh(row.milliWh),
      dismissed: !!row.dismissed,
    }),
  });
}

export async function dismissUnmatchedStop({ tx, actor, audit }: Change, id: number): Promise<void> {
  const stop = found(await visibleStops(tx, actor).where('unmatchedStops.id', '=', id).executeTakeFirst());
  await tx.updateTable('unmatchedStops').set({ dismissed: 1 }).where('id', '=', id).execute();
  audit({ subject: stop.pileCode });
}
