import { type SqlBool, sql } from 'kysely';
import type { OrderFlag } from '../../../contract/orders/order-flags';
import type { Db } from '../../platform/db/database';

/** A finished order with one of these may have lost readings to a rating that was too low. */
const SIGNS: OrderFlag[] = ['readingsDropped', 'startReadingUnusable', 'stopReadingUnusable', 'superseded'];

/**
 * A rating that was typed too low makes honest readings look impossible, so the orders that it can have touched are
 * priced again. What staff have decided stays, and so does an order whose readings are gone.
 */
export async function applyRaisedRating(tx: Db, pileId: number, ratedW: number, atMs: number): Promise<void> {
  const signs = SIGNS.map((flag) => sql`flags like ${`%"${flag}"%`}`);
  // Readings that were timed on arrival are left out with no flag.
  const mayHaveLostReadings = sql.join([...signs, sql`"pileAccount" like '%"timedOnArrival":true%'`], sql` or `);
  await tx
    .updateTable('orders')
    .set({ ratedW, staleSinceMs: atMs })
    .where('pileId', '=', pileId)
    .where('ratedW', '<', ratedW)
    .where('settledWh', 'is', null)
    .where('prunedAtMs', 'is', null)
    .where(sql<SqlBool>`(status != 'finished' or ${mayHaveLostReadings})`)
    .execute();
}
