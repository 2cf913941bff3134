// What the fleet's charges must cost, counted minute by minute. It shares no code with src/pricing or src/calendar.
import type { Charge, Reading } from '../light-piles/pile';
import type { Dice } from './dice';

const MINUTE_MS = 60_000;
const CHINA_OFFSET_MS = 8 * 60 * MINUTE_MS;

/** In the order of a bill's lines. Prices are in thousandths of a fen for a kWh. */
const PRICES = [
  { band: 'sharp', hours: [[20, 22]], priceMilliFen: 118_765, serviceMilliFen: 12_500 },
  {
    band: 'peak',
    hours: [
      [17, 20],
      [22, 23],
    ],
    priceMilliFen: 84_321,
    serviceMilliFen: 10_000,
  },
  { band: 'flat', hours: [[7, 17]], priceMilliFen: 57_903, serviceMilliFen: 7_777 },
  { band: 'valley', hours: [[23, 7]], priceMilliFen: 31_017, serviceMilliFen: 0 },
] as const;

const clockOf = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;

/** The same prices, as the API takes them. */
export const PERIODS = PRICES.flatMap(({ band, hours, priceMilliFen, serviceMilliFen }) =>
  hours.map(([from, to]) => ({
    band,
    from: clockOf(from),
    to: clockOf(to),
    price: (priceMilliFen / 100_000).toFixed(5),
    serviceFee: (serviceMilliFen / 100_000).toFixed(5),
  })),
);

function bandAt(atMs: number): string {
  const hour = new Date(atMs + CHINA_OFFSET_MS).getUTCHours();
  const covers = ([from, to]: readonly [number, number]): boolean => (hour - from + 24) % 24 < (to - from + 24) % 24;
  return PRICES.find(({ hours }) => hours.some(covers))?.band ?? '';
}

export const chinaDayOf = (atMs: number): string => new Date(atMs + CHINA_OFFSET_MS).toISOString().slice(0, 10);

export interface PlannedCharge {
  charge: Charge;
  readings: Reading[];
  stop: Reading & { bandWh: Record<string, number> };
}

/**
 * One pile's charges, each within ten hours of the start of the last. The power changes at every reading, so a lost
 * reading moves energy between bands, and is whole Wh a minute, so the energy in a band needs no rounding.
 */
export function planCharges(dice: Dice, tag: string, fromMs: number, count: number): PlannedCharge[] {
  let [atMs, meterWh] = [fromMs, dice.between(0, 5_000_000)];
  return Array.from({ length: count }, (_, number) => {
    atMs += dice.between(5, 240) * MINUTE_MS;
    const charge = { number, tag, startMs: atMs, startWh: meterWh };
    const bandWh: Record<string, number> = {};
    const points = Array.from({ length: dice.between(3, 5) }, (_, index) => {
      const whPerMinute = dice.between(20, 180);
      for (let left = dice.between(5, 70); left > 0; left--, atMs += MINUTE_MS) {
        bandWh[bandAt(atMs)] = (bandWh[bandAt(atMs)] ?? 0) + whPerMinute;
        meterWh += whPerMinute;
      }
      return { sequence: index + 1, atMs, energyWh: meterWh - charge.startWh };
    });
    return { charge, readings: points.slice(0, -1), stop: { ...(points.at(-1) as Reading), bandWh } };
  });
}

export function totalOf(items: { energyWh: number; amountFen: number }[]): { energyWh: number; amountFen: number } {
  return {
    energyWh: items.reduce((sum, { energyWh }) => sum + energyWh, 0),
    amountFen: items.reduce((sum, { amountFen }) => sum + amountFen, 0),
  };
}

/** The order as the API must show it. Each amount of a line is rounded half up to the fen. */
export function expectedOrder({ charge, stop }: PlannedCharge) {
  const lines = PRICES.flatMap(({ band, priceMilliFen, serviceMilliFen }) => {
    const energyWh = stop.bandWh[band];
    if (!energyWh) return [];
    const fenAt = (milliFen: number): number => Math.floor((energyWh * milliFen + 500_000) / 1_000_000);
    const [electricityFen, serviceFen] = [fenAt(priceMilliFen), fenAt(serviceMilliFen)];
    const amountFen = electricityFen + serviceFen;
    return [{ band, energyWh, electricityFen, serviceFen, amountFen }];
  });
  return {
    status: 'finished',
    flags: [],
    tag: charge.tag,
    startMs: charge.startMs,
    endMs: stop.atMs,
    lines,
    ...totalOf(lines),
  };
}
