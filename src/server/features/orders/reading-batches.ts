import { sql } from 'kysely';
import { afterJoining, bulkRows } from '../../platform/db/bulk-rows';
import { inChunks } from '../../platform/db/chunks';
import type { Db } from '../../platform/db/database';
import { isPostgres } from '../../platform/db/postgres';
import { BEING_PRICED, NOT_REPORTED } from './tables';

const COLUMNS = {
  orderId: 'bigint',
  pileId: 'bigint',
  reportedAtMs: 'bigint',
  milliWh: 'bigint',
  powerW: 'bigint',
  arrivedAtMs: 'bigint',
  sequence: 'bigint',
  elsewhere: 'bigint',
} as const;

/** In the order of `COLUMNS`. `readingLots` stores lists of these, so a change needs a migration. Older ones lack the last two. */
export type SentReading = [number, number, number, number, number, number, number, number];

/** So many readings in one commit mean that piles are waiting for us, as after an outage. */
export const CROWD = 200;
const BATCHES_AT_ONCE = 100;
const ROWS_PER_STATEMENT = 5000;

const asTable = bulkRows(COLUMNS);
/**
 * Stores readings that name their orders. On SQLite each order's are kept on a page of their own, so a crowd would cost as
 * many page writes as it has piles. It is stored whole instead, as one row, and sorted in later with others.
 */
export async function storeSentReadings(tx: Db, readings: SentReading[]): Promise<void> {
  // PostgreSQL appends rows, and its nodes could not file a batch that holds each other's piles.
  if (readings.length < CROWD || isPostgres(tx)) await file(tx, readings);
  else
    await tx
      .insertInto('readingLots')
      .values({ readings: JSON.stringify(readings) })
      .execute();
}

export async function hasBatches(db: Db): Promise<boolean> {
  return !!(await db.selectFrom('readingLots').select('id').limit(1).executeTakeFirst());
}

/** Moves the readings of every stored batch to their orders. */
export async function fileBatches(tx: Db): Promise<void> {
  const oldest = tx.selectFrom('readingLots').selectAll().orderBy('id').limit(sql.lit(BATCHES_AT_ONCE));
  for (let batches = await oldest.execute(); batches.length; batches = await oldest.execute()) {
    const readings = batches.flatMap((batch): SentReading[] => JSON.parse(batch.readings));
    await file(
      tx,
      readings.sort((a, b) => a[0] - b[0]),
    );
    await tx
      .deleteFrom('readingLots')
      .where('id', '<=', batches.at(-1)?.id ?? 0)
      .execute();
  }
}

/** Adds readings to their orders and marks those stale. An id counts only on the pile that it was given to. */
async function file(tx: Db, readings: SentReading[]): Promise<void> {
  const isItsOrder = sql`orders.id = sent."orderId"`;
  const isOpenToIt = sql`orders."pileId" = sent."pileId" and orders."settledWh" is null and orders."prunedAtMs" is null`;
  const isUnmarked = sql`coalesce(orders."staleSinceMs", ${sql.lit(BEING_PRICED)}) = ${sql.lit(BEING_PRICED)}`;
  for (const chunk of inChunks(readings, ROWS_PER_STATEMENT)) {
    await sql`
      insert into readings ("orderId", "reportedAtMs", "milliWh", "powerW", "arrivedAtMs", sequence, elsewhere)
      select "orderId", "reportedAtMs", "milliWh", sent."powerW", "arrivedAtMs", coalesce(sequence, ${sql.lit(NOT_REPORTED)}),
        coalesce(elsewhere, 0)
      from ${asTable(tx, chunk)} as sent cross join orders
      where ${isItsOrder} and ${afterJoining(isOpenToIt)} on conflict do nothing`.execute(tx);

    const firsts = chunk.filter(
      ([orderId, pileId], at) => chunk[at - 1]?.[0] !== orderId || chunk[at - 1]?.[1] !== pileId,
    );
    await sql`
      update orders set "staleSinceMs" = sent."arrivedAtMs" from ${asTable(tx, firsts)} as sent
      where ${isItsOrder} and ${afterJoining(sql`${isOpenToIt} and ${isUnmarked}`)}`.execute(tx);
  }
}
