import { dismissUnmatchedStop, listUnmatchedStops } from '../../../contract/orders/orders';
import { type Route, route } from '../../http/route';
import { inScope, isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { Caller } from '../accounts/rights';
import { meterWh } from './queries';

function visibleStops(db: Db, caller: Caller) {
  return db
    .selectFrom('unmatchedStops')
    .innerJoin('piles', 'piles.id', 'unmatchedStops.pileId')
    .selectAll('unmatchedStops')
    .select('piles.code as pileCode')
    .where(inScope(caller, 'piles.departmentId'));
}

export const unmatchedStopRoutes: Route[] = [
  route(listUnmatchedStops, ({ db }, { input, caller }) => {
    const filters = allOf(
      input.pileCode && contains('code', input.pileCode),
      equals('dismissed', bit(input.dismissed)),
    );
    return paginate(visibleStops(db, caller).where(filters), input, {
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

  route(dismissUnmatchedStop, (_app, { input: { id }, caller, change }) =>
    change(async ({ tx, note }) => {
      const stop = found(await visibleStops(tx, caller).where('unmatchedStops.id', '=', id).executeTakeFirst());
      await tx.updateTable('unmatchedStops').set({ dismissed: 1 }).where('id', '=', id).execute();
      note({ subject: stop.pileCode });
      return null;
    }),
  ),
];
