/** The first key of each of our advisory locks. */
export const LOCKS = { writer: 48_001, leader: 48_002, node: 48_003, interruptible: 48_004 };

export interface Locking {
  /** The piles to whose rows a transaction keeps. Without the list it may write anything. */
  pileIds?: number[] | undefined;
  /** Lets a node that waits for the transaction end it when it stands still. It must be safe to run again. */
  isInterruptible?: boolean;
}

/**
 * Begins a writing transaction in one round trip. The last statement gives its id.
 *
 * A transaction that names its piles shares the writer lock and locks those piles' rows, in id order so that two cannot
 * deadlock. Any other has the writer lock to itself, as on SQLite. Either way, a rule that reads and then writes needs
 * no locks of its own. A node that hangs loses its locks after 30 s at the latest. A commit waits for the disk even on a
 * database that has `synchronous_commit` off. No statement is compiled, which would hold the locks for longer than it saves.
 */
export function beginWriting({ pileIds, isInterruptible }: Locking): string {
  if (pileIds && !pileIds.every(Number.isSafeInteger)) throw new TypeError('A pile id must be an integer');
  return `
    begin isolation level read committed;
    set local jit = off;
    set local idle_in_transaction_session_timeout = '30s';
    select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off';
    ${isInterruptible ? `select pg_advisory_xact_lock_shared(${LOCKS.interruptible}, 0);` : ''}
    ${pileIds ? lockPiles(pileIds) : `select pg_advisory_xact_lock(${LOCKS.writer}, 0);`}
    select pg_current_xact_id()::text as id`;
}

/** Such work finds all its rows by key. The planner would scan a table that it takes for small, or has no statistics of. */
function lockPiles(ids: number[]): string {
  return `
    set local plan_cache_mode = force_generic_plan;
    set local enable_seqscan = off;
    set local enable_hashjoin = off;
    set local enable_mergejoin = off;
    select pg_advisory_xact_lock_shared(${LOCKS.writer}, 0);
    select count(*) from (select from piles where id = any('{${ids}}') order by id for no key update) as locked;`;
}
