import { isIPv6 } from 'node:net';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../calendar/business-time';
import { among } from '../platform/db/conditions';
import type { Db } from '../platform/db/database';
import { Refusal } from './refusal';

/** At most so many in a period, which starts with the first. Counts are stored, so all nodes share them. */
export interface Limit {
  key: string;
  most: number;
  periodMs: number;
}

/** An address as limits count it. An IPv6 subscriber holds a whole /64. */
export function networkOf(ip: string): string {
  if (!isIPv6(ip) || ip.includes('.')) return ip.replace(/^::ffff:/i, '');
  const [head = [], tail = []] = ip.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

/** How long until all these limits have room: 0 if they have now. */
export async function waitMsOf(db: Db, limits: Limit[]): Promise<number> {
  const keys = limits.map(({ key }) => key);
  const rows = await db.selectFrom('attempts').selectAll().where(among('key', keys)).execute();
  const spent = rows.filter((row) => limits.some(({ key, most }) => key === row.key && row.count >= most));
  return Math.max(0, ...spent.map(({ untilMs }) => untilMs - Date.now()));
}

/** Counts one attempt if all the limits have room. Otherwise it counts nothing, and returns the wait. */
export async function attempt(tx: Db, limits: Limit[]): Promise<number> {
  const waitMs = await waitMsOf(tx, limits);
  if (waitMs) return waitMs;
  const nowMs = Date.now();
  const isOver = sql`attempts."untilMs" <= ${nowMs}`;
  for (const { key, periodMs } of limits) {
    await tx
      .insertInto('attempts')
      .values({ key, count: 1, untilMs: nowMs + periodMs })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          count: sql`case when ${isOver} then 1 else attempts.count + 1 end`,
          untilMs: sql`case when ${isOver} then excluded."untilMs" else attempts."untilMs" end`,
        }),
      )
      .execute();
  }
  return 0;
}

/** Answers 429 if there is any wait. */
export function refuseToWait(waitMs: number): void {
  if (!waitMs) return;
  const minutes = Math.ceil(waitMs / MINUTE_MS);
  const text = {
    zh: `尝试次数过多，请 ${minutes} 分钟后再试`,
    en: `Too many attempts. Try again in ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}`,
  };
  throw new Refusal(429, 'tooManyAttempts', text, { retryAfterS: Math.ceil(waitMs / 1000) });
}
