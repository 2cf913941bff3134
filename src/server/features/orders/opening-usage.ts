import type { Change } from '../../kernel/change';
import { upsertRows } from '../../platform/db/bulk-writes';
import type { Row } from '../../platform/db/database';

/** Stores an opening usage, and marks as stale the orders whose surcharge depends on it. Returns the one before. */
export async function storeOpeningUsage({ tx, atMs }: Change, opening: Row<'tierCycles'>): Promise<number> {
  const { pileId, cycle } = opening;
  const before = await tx
    .selectFrom('tierCycles')
    .select('openingWh')
    .where('pileId', '=', pileId)
    .where('cycle', '=', cycle)
    .executeTakeFirst();
  await upsertRows(tx, 'tierCycles', ['pileId', 'cycle'], [opening]);
  await tx
    .updateTable('orders')
    .set({ staleSinceMs: atMs })
    .where('pileId', '=', pileId)
    .where('tierCycle', '=', cycle)
    .execute();
  return before?.openingWh ?? 0;
}
