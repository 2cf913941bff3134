import { sql } from 'kysely';
import { addDays, dayOf, MINUTE_MS } from '../../../calendar/business-time';
import { SYSTEM } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import type { Job } from '../../platform/background';
import { repeat } from '../../platform/background';
import { insertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';
import { isInService } from '../piles/filters';

/** Also the wait for the first sample, by which piles have found a server that has just started. */
const EVERY_MS = 15 * MINUTE_MS;
const TREND_DAYS = 30;

type Sample = Row<'onlineSamples'>;

export function countOnline(db: Db): Promise<Omit<Sample, 'day'>[]> {
  return db
    .selectFrom('piles')
    .select([
      sql<number>`coalesce("departmentId", 0)`.as('departmentId'),
      sql<number>`coalesce("clientId", 0)`.as('clientId'),
      sql<number>`count(*)`.as('piles'),
      sql<number>`count("linkId")`.as('online'),
    ])
    .where(isInService)
    .groupBy(sql`1, 2`)
    .execute();
}

export async function storeOnlineSample({ tx, atMs, zone }: Change, counts: Omit<Sample, 'day'>[]): Promise<void> {
  const day = dayOf(atMs, zone);
  await tx.deleteFrom('onlineSamples').where('day', '<=', addDays(day, -TREND_DAYS)).execute();
  await insertRows(
    tx,
    'onlineSamples',
    counts.map((count) => ({ day, ...count })),
    {
      ending: `on conflict (day, "departmentId", "clientId") do update
        set piles = "onlineSamples".piles + excluded.piles, online = "onlineSamples".online + excluded.online`,
    },
  );
}

export function startOnlineSampler({ reader, change, log }: App): Job {
  return repeat(log, 'counting online piles', EVERY_MS, async () => {
    const counts = await countOnline(reader);
    await change(SYSTEM, (edit) => storeOnlineSample(edit, counts));
  });
}

export async function onlineTrend({ db, actor, zone }: View): Promise<{ day: string; percent: number }[]> {
  const days = await db
    .selectFrom('onlineSamples')
    .select(['day', sql<number>`sum(piles)`.as('piles'), sql<number>`sum(online)`.as('online')])
    .where(mayRead.onlineSamples(actor))
    .where('day', '>', addDays(dayOf(Date.now(), zone), -TREND_DAYS))
    .groupBy('day')
    .orderBy('day')
    .execute();
  return days.map(({ day, piles, online }) => ({ day, percent: Math.round((1000 * online) / piles) / 10 }));
}
