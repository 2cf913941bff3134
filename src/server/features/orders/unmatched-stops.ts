import { dismissUnmatchedStop, listUnmatchedStops } from '../../../contract/orders/orders';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { meterWh } from './queries';

function visibleStops(db: Db, actor: Actor) {
  return db
    .selectFrom('unmatchedStops')
    .innerJoin('piles', 'piles.id', 'unmatchedStops.pileId')
    .selectAll('unmatchedStops')
    .select('piles.code as pileCode')
    .where(inScope(actor, 'piles.departmentId'));
}

export const unmatchedStopRoutes: Route[] = [
  handlerRoute(listUnmatchedStops, ({ db }, { input, actor }) => {
    const filters = allOf(
      input.pileCode && contains('code', input.pileCode),
      equals('dismissed', bit(input.dismissed)),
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
  }),

  handlerRoute(dismissUnmatchedStop, (_app, { input: { id }, actor, change }) =>
    change(async ({ tx, audit }) => {
      const stop = found(await visibleStops(tx, actor).where('unmatchedStops.id', '=', id).executeTakeFirst());
      await tx.updateTable('unmatchedStops').set({ dismissed: 1 }).where('id', '=', id).execute();
      audit({ subject: stop.pileCode });
      return null;
    }),
  ),
];
