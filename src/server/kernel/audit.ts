import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import type { Db } from '../platform/db/database';
import { maskPhonesIn } from '../platform/phones';
import type { Origin } from './actor';
import { countAttempt, type Limit, networkOf, waitMsOf } from './attempts';

/** Who did what, from where, and how it went. */
export interface LogSource extends Origin {
  account: string;
}

export interface AuditNote {
  /** What was acted on, in a word that a person knows it by. Never personal data. */
  subject?: string;
  /** What changed, or why. Never a secret. */
  detail?: Record<string, unknown>;
  /** Whose record it is. When every note of a change says so, only those who may see it get the live hint. */
  departmentIds?: (number | null)[] | undefined;
}

const MAX_VALUE_LENGTH = 4000;

/**
 * Masks phones and shortens long texts in a line's detail. Hiding secrets is only a fallback: callers leave those out
 * themselves.
 */
function scrub(name: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (/(password|secret|token|hash)$/i.test(name)) return '****';
  const text = maskPhonesIn(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

export async function writeLog(tx: Db, source: LogSource, { subject, detail }: AuditNote = {}): Promise<void> {
  await tx
    .insertInto('systemLog')
    .values({
      ...source,
      atMs: Date.now(),
      subject: subject && maskPhonesIn(subject),
      detail: detail && JSON.stringify(detail, scrub),
    })
    .execute();
}

/**
 * Logs a failure by someone with no role, within a budget, so that strangers cannot fill the disk.
 * The last line that fits is marked `furtherOmitted`. Throttled calls (429) have a budget of their own, so that other
 * failures cannot crowd them out of the log, and get one line per network and account in 15 minutes.
 */
export async function writeLogWithinBudget(tx: Db, source: LogSource, { detail }: AuditNote): Promise<void> {
  const [network, kind] = [networkOf(source.ip), source.status === 429 ? 'throttled' : 'failed'];
  const budgets: Limit[] = [
    { key: `log-${kind}:${network}`, most: 100, periodMs: HOUR_MS },
    { key: `log-${kind}`, most: 1000, periodMs: DAY_MS },
  ];
  const once: Limit = { key: `log-once:${network}:${source.account}`, most: 1, periodMs: 15 * MINUTE_MS };
  if (await countAttempt(tx, kind === 'throttled' ? [...budgets, once] : budgets)) return;
  const isLast = (await waitMsOf(tx, budgets)) > 0;
  await writeLog(tx, source, { detail: { ...detail, ...(isLast && { furtherOmitted: true }) } });
}

/** Deletes at most `most` lines written before `beforeMs`, and returns how many went. */
export async function pruneLog(tx: Db, beforeMs: number, most: number): Promise<number> {
  const old = tx.selectFrom('systemLog').select('id').where('atMs', '<', beforeMs).limit(most);
  const { numDeletedRows } = await tx.deleteFrom('systemLog').where('id', 'in', old).executeTakeFirstOrThrow();
  return Number(numDeletedRows);
}

/** The fields in which two versions of a setting differ, as a line's `changes`. */
export function changesBetween(before: object, after: object): Record<string, { from: unknown; to: unknown }> {
  const pairs = Object.entries(after).map(([field, to]) => [field, { from: Reflect.get(before, field), to }] as const);
  return Object.fromEntries(
    pairs.filter(([field, { from, to }]) => field !== 'version' && JSON.stringify(from) !== JSON.stringify(to)),
  );
}
