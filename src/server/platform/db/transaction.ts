import pg from 'pg';
import type { Db } from './database';
import { forwardingTo } from './forwarding';
import { isPostgres } from './postgres';
import type { Session } from './postgres-session';

const MAX_ATTEMPTS = 4;
const DEADLOCK = '40P01';
const CANCELLED = '57014';

/**
 * Runs `work` in a writing transaction that keeps to these piles, or without `pileIds` may write anything.
 * On PostgreSQL it runs again after a deadlock, a cancelled wait for its locks, or the loss of its connection with
 * nothing stored.
 */
export async function inTransaction(
  db: Db,
  { pileIds, isLong }: { pileIds: number[] | undefined; isLong: boolean },
  work: (tx: Db) => Promise<void>,
): Promise<void> {
  if (!isPostgres(db)) return db.transaction().execute(work);
  let hadDeadlock = false;
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === MAX_ATTEMPTS;
    let session: Session | undefined;
    let hasBegun = false;
    try {
      return await db.connection().execute(async (connection) => {
        session = await connection.getExecutor().provideConnection(async (own) => own as Session);
        // With the writer lock to itself it cannot deadlock again. The last attempt is not interruptible, so that work
        // which keeps its node busy for long is stored in the end.
        session.locking = { pileIds: hadDeadlock ? undefined : pileIds, isInterruptible: !isLong && !isLast };
        const own = session;
        await connection.transaction().execute(() => {
          hasBegun = true;
          // Kysely's own transaction would wait for each answer before it sends the next statement.
          return work(forwardingTo(db, (query) => own.executeQuery(query)));
        });
      });
    } catch (error) {
      const code = error instanceof pg.DatabaseError ? error.code : undefined;
      hadDeadlock ||= code === DEADLOCK;
      const mayRunAgain = code === DEADLOCK || (code === CANCELLED && !hasBegun) || (await session?.wasInterrupted());
      if (isLast || !mayRunAgain) throw error;
    }
  }
}
