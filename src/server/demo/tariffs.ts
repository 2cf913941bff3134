import { addDays, dayOf, instantAt } from '../../calendar/business-time';
import type { Period, Rates } from '../../pricing/tariff';
import { saveTariff } from '../features/tariffs/edit';
import type { Change } from '../kernel/change';
import { CENTRES, type TariffName } from './places';
import { actingAs } from './staff';

const NOTE = '演示数据，价格为虚构。Demo example with invented prices.';

const CITIES = Object.values(CENTRES).flatMap((installers) => Object.values(installers).flat());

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

const TIERED: Rates = {
  ...twoBands('0.56', '0.36'),
  tiers: {
    cycle: 'month',
    steps: [
      { aboveKwh: 150, extra: '0.05' },
      { aboveKwh: 300, extra: '0.30' },
    ],
  },
};

/** Adds the demo's tariffs, and returns the id of each. */
export async function addTariffs(change: Change): Promise<Record<TariffName, number>> {
  const { tx, zone, atMs } = change;
  const daysAgo = (count: number): Change =>
    actingAs(change, 'admin', instantAt(addDays(dayOf(atMs, zone), -count), 0, zone));

  async function add(key: TariffName, name: string, first: Rates, revision?: Rates): Promise<number> {
    const regionCodes = CITIES.filter(({ tariff }) => tariff === key).map(({ code }) => `${code}00`);
    const { id } = await saveTariff(daysAgo(400), { name, note: NOTE, regionCodes, ...first });
    if (revision) await saveTariff(daysAgo(60), { id, name, ...revision });
    return id;
  }

  const builtIn = await tx.selectFrom('tariffs').select('id').orderBy('id').executeTakeFirstOrThrow();
  return {
    default: builtIn.id,
    seasonal: await add('seasonal', '演示 · 分季峰谷电价', SEASONAL),
    serviced: await add('serviced', '演示 · 物业转供（含服务费）', SERVICED),
    revised: await add('revised', '演示 · 峰谷两段（已调价）', twoBands('0.617', '0.307'), twoBands('0.641', '0.331')),
    tiered: await add('tiered', '演示 · 峰谷加月阶梯', TIERED),
  };
}
