import { isIPv6 } from 'node:net';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../calendar/business-time';
import { among } from '../platform/db/conditions';
import type { Db } from '../platform/db/database';
import { Refusal } from './refusal';

/** Allows `most` attempts in a period that starts at the first of them. Counts are stored, so every node sees them. */
export interface Limit {
  key: string;
  most: number;
  periodMs: number;
  /** Each attempt starts the period again, so that a lock lasts its full length after the last. */
  isRenewed?: boolean;
}

/**
 * What an IP address is counted under: itself for IPv4, and its /64 for IPv6, since one subscriber
 * holds all of that.
 */
export function networkOf(ip: string): string {
  if (!isIPv6(ip) || ip.includes('.')) return ip.replace(/^::ffff:/i, '');
  const [head = [], tail = []] = ip.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

/** How long until all these limits allow another attempt, or 0 if they do now. */
export async function waitMsOf(db: Db, limits: Limit[]): Promise<number> {
  const keys = limits.map(({ key }) => key);
  const rows = await db.selectFrom('attempts').selectAll().where(among('key', keys)).execute();
  const spent = rows.filter((row) => limits.some(({ key, most }) => key === row.key && row.count >= most));
  return Math.max(0, ...spent.map(({ untilMs }) => untilMs - Date.now()));
}

/**
 * Counts one attempt and returns 0 if all the limits allow it. Otherwise it counts nothing, and
 * returns the wait in ms.
 */
export async function countAttempt(tx: Db, limits: Limit[]): Promise<number> {
  const waitMs = await waitMsOf(tx, limits);
  if (waitMs) return waitMs;
  const nowMs = Date.now();
  const isOver = sql`attempts."untilMs" <= ${nowMs}`;
  for (const { key, periodMs, isRenewed } of limits) {
    await tx
      .insertInto('attempts')
      .values({ key, count: 1, untilMs: nowMs + periodMs })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          count: sql`case when ${isOver} then 1 else attempts.count + 1 end`,
          untilMs: isRenewed
            ? nowMs + periodMs
            : sql`case when ${isOver} then excluded."untilMs" else attempts."untilMs" end`,
        }),
      )
      .execute();
  }
  return 0;
}

/** Takes back one counted attempt, which came to nothing through no fault of the caller's. */
export async function uncountAttempt(tx: Db, limits: Limit[]): Promise<void> {
  const keys = limits.map(({ key }) => key);
  await tx.updateTable('attempts').set({ count: sql`count - 1` }).where(among('key', keys)).execute();
  await tx.deleteFrom('attempts').where(among('key', keys)).where('count', '<=', 0).execute();
}

/** Starts a limit's count again. */
export async function resetLimit(tx: Db, { key }: Limit): Promise<void> {
  await tx.deleteFrom('attempts').where('key', '=', key).execute();
}

/** Starts again the count of every limit whose key begins with `keyPrefix`, which must hold no `%` or `_`. */
export async function resetLimitsUnder(tx: Db, keyPrefix: string): Promise<void> {
  await tx.deleteFrom('attempts').where('key', 'like', `${keyPrefix}%`).execute();
}

/** Drops the counts whose period is over. */
export async function pruneAttempts(tx: Db, nowMs: number): Promise<void> {
  await tx.deleteFrom('attempts').where('untilMs', '<', nowMs).execute();
}

/** Answers 429 if there is any wait. */
export function refuseIfThrottled(waitMs: number): void {
  if (!waitMs) return;
  const minutes = Math.ceil(waitMs / MINUTE_MS);
  const text = {
    zh: `尝试次数过多，请 ${minutes} 分钟后再试`,
    en: `Too many attempts. Try again in ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}`,
  };
  throw new Refusal(429, 'tooManyAttempts', text, { retryAfterS: Math.ceil(waitMs / 1000) });
}
