import { sql } from 'kysely';
import { addDays, dayOf } from '../../../calendar/business-time';
import { mayCall } from '../../../contract/kernel/access';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/reports/overview';
import type { Actor } from '../../kernel/actor';
import type { View } from '../../kernel/view';
import { countWhere } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { dayCounts, sumOver } from '../orders/counts';
import { visiblePiles } from '../piles/find';

type Overview = OutputOf<typeof api.getOverview>;

const TREND_DAYS = 14;

const countAll = sql<number>`count(*)`;
/** In two parts, because each has an index that holds all that it needs. */
async function pileFigures(db: Db, actor: Actor): Promise<Overview['piles']> {
  const piles = visiblePiles(db, actor).clearSelect();
  const live = await piles
    .select([
      countAll.as('online'),
      countWhere(sql`status = 'charging'`).as('charging'),
      countWhere(sql`status = 'faulted'`).as('faulted'),
    ])
    .where('linkId', 'is not', null)
    .executeTakeFirstOrThrow();
  const { offline, seen } = await piles
    .select([countAll.as('offline'), sql<number>`count("lastSeenAtMs")`.as('seen')])
    .where('linkId', 'is', null)
    .executeTakeFirstOrThrow();
  const gone = piles.select(countAll.as('retired')).where('retiredAtMs', 'is not', null).where('linkId', 'is', null);
  return {
    ...live,
    ...(await gone.executeTakeFirstOrThrow()),
    total: live.online + offline,
    everSeen: live.online + seen,
  };
}

async function orderFigures(db: Db, zone: string, actor: Actor): Promise<Overview['orders']> {
  const counts = await dayCounts(db, actor, {});
  function totalOn(day: string): NonNullable<Overview['orders']>['today'] {
    const { orders = 0, inReview = 0, energyWh = 0, amountFen = 0 } = counts.find((count) => count.day === day) ?? {};
    return { day, orders: orders - inReview, energyWh, amountFen };
  }
  const today = dayOf(Date.now(), zone);
  const trend = Array.from({ length: TREND_DAYS }, (_, index) => totalOn(addDays(today, index + 1 - TREND_DAYS)));
  return { any: counts.length > 0, inReview: sumOver(counts, 'inReview'), today: totalOn(today), trend };
}

export async function getOverview({ db, actor, zone }: View): Promise<Overview> {
  return {
    piles: mayCall(actor, 'read:pile') ? await pileFigures(db, actor) : null,
    orders: mayCall(actor, 'read:order') ? await orderFigures(db, zone, actor) : null,
  };
}
