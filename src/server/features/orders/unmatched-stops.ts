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

function visibleStops(db: Db, actor: Actor) {
  return db
    .selectFrom('unmatchedStops')
    .innerJoin('piles', 'piles.id', 'unmatchedStops.pileId')
    .selectAll('unmatchedStops')
    .select('piles.code as pileCode')
    .where(mayRead.piles(actor));
}

export function listUnmatchedStops(
  { db, actor }: View,
  input: Given<typeof api.listUnmatchedStops>,
): Promise<OutputOf<typeof api.listUnmatchedStops>> {
  const filters = allOf(input.pileCode && contains('code', input.pileCode), equals('dismissed', bit(input.dismissed)));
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
