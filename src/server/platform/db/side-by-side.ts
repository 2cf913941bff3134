import pg from 'pg';
import type { Db } from './database';
import { isPostgres } from './postgres';

/** What PostgreSQL answers to the statements behind one that failed. */
const AFTER_FAILURE = '25P02';

type Results<Steps> = {
  -readonly [Index in keyof Steps]: Steps[Index] extends () => infer Result ? Awaited<Result> : never;
};

/**
 * Runs steps that do not depend on each other. On PostgreSQL their statements share their round trips. It returns or
 * throws only when all steps are over, so that none can outlive its transaction.
 */
export async function sideBySide<const Steps extends readonly (() => unknown)[]>(
  db: Db,
  ...steps: Steps
): Promise<Results<Steps>> {
  if (!isPostgres(db)) {
    const results: unknown[] = [];
    for (const step of steps) results.push(await step());
    return results as Results<Steps>;
  }
  const outcomes = await Promise.allSettled(steps.map(async (step) => step()));
  const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  if (errors.length)
    throw errors.find((error) => !(error instanceof pg.DatabaseError && error.code === AFTER_FAILURE)) ?? errors[0];
  return outcomes.map((outcome) => (outcome as PromiseFulfilledResult<unknown>).value) as Results<Steps>;
}
