import { type AliasedRawBuilder, sql } from 'kysely';
import { addDays, instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { mayCall } from '../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { PlaceFilter } from '../../../contract/kernel/paging';
import type * as api from '../../../contract/reports/dashboard';
import { daysFrom } from '../../../contract/reports/dashboard';
import { BANDS } from '../../../pricing/tariff';
import type { Actor } from '../../kernel/actor';
import type { View } from '../../kernel/view';
import { mayRead, placeFilters } from '../../kernel/visibility';
import { allOf, among, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { visibleAlarms } from '../alarms/queries';
import type { Measure } from '../orders/measures';
import { HOUR_MEASURES, MEASURES } from '../orders/measures';
import { provincesOf } from '../regions/divisions';

type Dashboard = OutputOf<typeof api.getDashboard>;

const MODELS_SHOWN = 10;

function sumOf<Name extends Measure>(measure: Name): AliasedRawBuilder<number, Name> {
  return sql<number>`coalesce(sum(${sql.ref(measure)}), 0)`.as(measure);
}

const TOTALS = [sumOf('orders'), sumOf('energyWh'), sumOf('amountFen')] as const;

function faultsByModel(
  db: Db,
  actor: Actor,
  place: PlaceFilter,
  fromMs: number,
  toMs: number,
): Promise<Dashboard['faultsByModel']> {
  return visibleAlarms(db, actor)
    .clearSelect()
    .select(['alarms.model', sql<number>`count(*)`.as('faults')])
    .where(placeFilters('piles', place))
    .where('kind', '=', 'fault')
    .where('raisedAtMs', '>=', fromMs)
    .where('raisedAtMs', '<', toMs)
    .groupBy('alarms.model')
    .orderBy('faults', 'desc')
    .orderBy('alarms.model')
    .limit(MODELS_SHOWN)
    .execute();
}

export async function getDashboard(
  { db, actor, zone }: View,
  { from, to, region, regionCode, ...place }: Given<typeof api.getDashboard>,
): Promise<Dashboard> {
  const chosen = db
    .selectFrom('dailyTotals')
    .where(mayRead.dailyTotals(actor))
    .where(placeFilters('dailyTotals', place))
    .where(allOf(region && among('province', provincesOf(region)), equals('province', regionCode?.slice(0, 2))));
  const length = daysFrom(from, to);
  const period = chosen.where('day', '>=', from).where('day', '<=', to);
  const earlier = chosen.where('day', '>=', addDays(from, -length)).where('day', '<', from);

  const sums = (await period.select(MEASURES.map(sumOf)).executeTakeFirstOrThrow()) as Record<Measure, number>;
  const byDay = new Map(
    (
      await period
        .select(['day', ...TOTALS])
        .groupBy('day')
        .execute()
    ).map((row) => [row.day, row]),
  );
  const provinces = await period
    .select(['province', ...TOTALS])
    .groupBy('province')
    .orderBy('province')
    .execute();
  const [fromMs, toMs] = [instantAt(from, 0, zone), instantAt(to, MINUTES_PER_DAY, zone)];

  return {
    total: sums,
    previous: await earlier.select(TOTALS).executeTakeFirstOrThrow(),
    days: Array.from({ length }, (_, index) => addDays(from, index)).map(
      (day) => byDay.get(day) ?? { day, orders: 0, energyWh: 0, amountFen: 0 },
    ),
    bands: BANDS.map((band) => ({ band, energyWh: sums[`${band}Wh`], amountFen: sums[`${band}Fen`] })),
    hourWh: HOUR_MEASURES.map((measure) => sums[measure] ?? 0),
    provinces: provinces
      .filter(({ orders }) => orders > 0)
      .sort((a, b) => b.energyWh - a.energyWh)
      .map(({ province, ...total }) => ({ ...total, code: province ? `${province}0000` : null })),
    faultsByModel: mayCall(actor, 'read:alarm') ? await faultsByModel(db, actor, place, fromMs, toMs) : null,
  };
}
