import { type Expression, type SqlBool, sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { jsonFact } from '../../platform/db/installation';
import { alarmRules } from './rules';
import { endAlarm, raiseAlarm } from './store';

/** A stretch of time in which a server was up to hear its piles. */
type Watch = [fromMs: number, toMs: number];
const storedWatches = jsonFact<Watch[]>('alarmWatches');

/** Longer than this between two looks means that the machine slept. */
const MAX_GAP_MS = 5 * MINUTE_MS;
const WATCHES_KEPT = 200;
/** Piles wait longer and longer between tries, so they need a while to find a server that has come back. */
const RECONNECT_MS = 10 * MINUTE_MS;
/** A free connector whose order stays open this long has lost its stop. */
const LOST_STOP_MS = 15 * MINUTE_MS;
const ALARMS_PER_COMMIT = 100;

/** Raises the alarms that no message announces. Only time in which a server was up counts against a pile. */
export async function watchForSilence(core: Core, startedMs: number, nowMs: number): Promise<void> {
  const { db, commit, change } = core;
  const watches = await commit((tx) => extendWatch(tx, startedMs, nowMs), NO_PILES);
  if (nowMs - (watches.at(-1)?.[0] ?? nowMs) < RECONNECT_MS) return;
  const { offlineMinutes, stuckMinutes } = await alarmRules(db);
  const ago = (lengthMs: number): number => watchedAgo(watches, lengthMs);

  const searches = {
    offline: (from: Db) => missedPiles(from, ago(offlineMinutes * MINUTE_MS)),
    stuck: (from: Db) => stuckCharges(from, ago(stuckMinutes * MINUTE_MS), ago(LOST_STOP_MS), ago(MINUTE_MS)),
  };
  for (const cause of ['offline', 'stuck'] as const) {
    // Searched again inside the commit, so that a pile that has just come back is not reported.
    while ((await searches[cause](db)).length) {
      await change(SYSTEM, async ({ tx }) => {
        for (const sighting of await searches[cause](tx)) await raiseAlarm(tx, { ...sighting, cause }, nowMs);
      });
    }
  }
}

async function extendWatch(tx: Db, startedMs: number, nowMs: number): Promise<Watch[]> {
  const earlier = (await storedWatches.read(tx)) ?? [];
  const [fromMs, toMs] = earlier.at(-1) ?? [0, 0];
  const isUnbroken = fromMs >= startedMs && nowMs - toMs <= MAX_GAP_MS;
  const watches: Watch[] = isUnbroken
    ? [...earlier.slice(0, -1), [fromMs, Math.max(toMs, nowMs)]]
    : [...earlier.slice(-WATCHES_KEPT), [nowMs, nowMs]];
  await storedWatches.write(tx, watches);
  return watches;
}

/** Goes back `lengthMs` from now, counting only time in which a server was up. 0 if none has been up that long. */
function watchedAgo(watches: Watch[], lengthMs: number): number {
  let leftMs = lengthMs;
  for (const [fromMs, toMs] of watches.toReversed()) {
    if (toMs - fromMs >= leftMs) return toMs - leftMs;
    leftMs -= toMs - fromMs;
  }
  return 0;
}

/** A pile that stays silent gets no second alarm, even if someone closes the first. */
function notReported(cause: 'offline' | 'stuck', since: Expression<number | null>): Expression<SqlBool> {
  return sql<SqlBool>`not exists (select 1 from alarms where alarms."pileId" = piles.id and alarms.cause = ${cause}
    and (alarms."endedAtMs" is null or alarms."lastAtMs" >= ${since}))`;
}

/** A pile that has never connected has no time of last contact, and so is never missed. */
function missedPiles(db: Db, beforeMs: number): Promise<{ pileId: number }[]> {
  return db
    .selectFrom('piles')
    .select('id as pileId')
    .where('linkId', 'is', null)
    .where('retiredAtMs', 'is', null)
    .where('lastSeenAtMs', '<=', beforeMs)
    .where(notReported('offline', sql`piles."lastSeenAtMs"`))
    .limit(ALARMS_PER_COMMIT)
    .execute();
}

const chargeHeardAtMs = sql<number>`coalesce(
  (select max("arrivedAtMs") from readings where readings."orderId" = orders.id), orders."startArrivedAtMs")`;

/** A car that is full, or waits for its hours, is paused: not stuck, however long it stays. */
function stuckCharges(
  db: Db,
  silentBeforeMs: number,
  lostBeforeMs: number,
  freedBeforeMs: number,
): Promise<{ pileId: number; orderId: number }[]> {
  const silentAs = (status: string, reportedBeforeMs: number, heardBeforeMs: number): Expression<SqlBool> =>
    sql<SqlBool>`(connectors.status = ${status} and connectors."reportedAtMs" <= ${reportedBeforeMs}
      and ${chargeHeardAtMs} <= ${heardBeforeMs})`;
  return db
    .selectFrom('orders')
    .innerJoin('piles', 'piles.id', 'orders.pileId')
    .innerJoin('connectors', (join) =>
      join.onRef('connectors.pileId', '=', 'orders.pileId').onRef('connectors.number', '=', 'orders.connector'),
    )
    .select(['orders.pileId', 'orders.id as orderId'])
    .where('endedBy', 'is', null)
    .where('linkId', 'is not', null)
    .where((eb) =>
      eb.or([silentAs('charging', silentBeforeMs, silentBeforeMs), silentAs('available', freedBeforeMs, lostBeforeMs)]),
    )
    .where(notReported('stuck', chargeHeardAtMs))
    .limit(ALARMS_PER_COMMIT)
    .execute();
}

/** Clears the alarms of charges that have ended, or been heard from again. */
export async function clearUnstuck({ db, change }: Core): Promise<void> {
  const alarms = await db
    .selectFrom('alarms')
    .innerJoin('orders', 'orders.id', 'alarms.orderId')
    .selectAll('alarms')
    .where('alarms.endedAtMs', 'is', null)
    .where(sql<SqlBool>`(orders."endedBy" is not null or ${chargeHeardAtMs} > alarms."lastAtMs")`)
    .limit(ALARMS_PER_COMMIT)
    .execute();
  if (!alarms.length) return;
  await Promise.all(alarms.map((alarm) => change(SYSTEM, ({ tx, atMs }) => endAlarm(tx, alarm, atMs))));
}
