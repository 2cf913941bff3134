import { addDays, instantAt } from '../../calendar/business-time';
import type { Period, Rates } from '../../pricing/tariff';
import type { Db } from '../platform/db/database';

/** `default` is the example that every new store has. */
export type TariffName = 'default' | 'seasonal' | 'serviced' | 'revised';

const NOTE = '演示数据，价格为虚构。Demo example with invented prices.';

const twoBands = (peak: string, valley: string): Rates => ({
  periods: [
    { band: 'peak', from: '08:00', to: '22:00', price: peak },
    { band: 'valley', from: '22:00', to: '08:00', price: valley },
  ],
  seasons: [],
});

const withSharpHours = (from: string, to: string): Period[] => [
  { band: 'valley', from: '23:00', to: '07:00', price: '0.36' },
  { band: 'flat', from: '07:00', to: '17:00', price: '0.56' },
  { band: 'peak', from: '17:00', to: from, price: '0.72' },
  { band: 'sharp', from, to, price: '0.89' },
  { band: 'peak', from: to, to: '23:00', price: '0.72' },
];

const SEASONAL: Rates = {
  periods: [
    { band: 'valley', from: '23:00', to: '07:00', price: '0.36' },
    { band: 'flat', from: '07:00', to: '11:00', price: '0.56' },
    { band: 'deepValley', from: '11:00', to: '14:00', price: '0.25' },
    { band: 'flat', from: '14:00', to: '17:00', price: '0.56' },
    { band: 'peak', from: '17:00', to: '23:00', price: '0.72' },
  ],
  seasons: [
    { name: '夏季', from: '07-01', to: '09-15', periods: withSharpHours('20:00', '22:00') },
    { name: '冬季', from: '12-01', to: '01-31', periods: withSharpHours('18:00', '20:00') },
  ],
};

const SERVICED: Rates = {
  periods: [
    { band: 'valley', from: '23:00', to: '08:00', price: '0.3128', serviceFee: '0.10' },
    { band: 'flat', from: '08:00', to: '18:00', price: '0.6542', serviceFee: '0.15' },
    { band: 'peak', from: '18:00', to: '23:00', price: '0.9865', serviceFee: '0.15' },
  ],
  seasons: [],
};

/** Adds the demo's tariffs, and returns the id of each. */
export async function addTariffs(tx: Db, zone: string, today: string): Promise<Record<TariffName, number>> {
  const daysAgo = (count: number): number => instantAt(addDays(today, -count), 0, zone);
  const createdAtMs = daysAgo(400);

  async function add(name: string, first: Rates, revision?: Rates): Promise<number> {
    const { id: tariffId } = await tx
      .insertInto('tariffs')
      .values({ name, note: NOTE, createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
    const version = (rates: Rates, fromMs: number): Promise<unknown> =>
      tx
        .insertInto('tariffVersions')
        .values({ tariffId, fromMs, rates: JSON.stringify(rates), createdBy: 'admin' })
        .execute();
    await version(first, createdAtMs);
    if (revision) await version(revision, daysAgo(60));
    return tariffId;
  }

  const builtIn = await tx.selectFrom('tariffs').select('id').orderBy('id').executeTakeFirstOrThrow();
  return {
    default: builtIn.id,
    seasonal: await add('演示 · 分季峰谷电价', SEASONAL),
    serviced: await add('演示 · 物业转供（含服务费）', SERVICED),
    revised: await add('演示 · 峰谷两段（已调价）', twoBands('0.617', '0.307'), twoBands('0.641', '0.331')),
  };
}
