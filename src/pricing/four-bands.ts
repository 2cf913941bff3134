import { clockOf, MINUTES_PER_DAY, minuteOf } from '../calendar/time-of-day';
import { priceToMilliFen } from './money';
import { type Band, type Period, type Rates, stretchesOf } from './tariff';

/** Some piles price charges themselves, from a table of four bands with one price each and a band per half hour. */
export type TableBand = Exclude<Band, 'deepValley'>;

export interface PriceTable {
  prices: Partial<Record<TableBand, { priceMilliFen: number; serviceMilliFen: number }>>;
  /** The band of each half hour, from midnight on. */
  halfHours: TableBand[];
}

export type Misfit = 'fifthBand' | 'offTheHalfHour' | 'severalPrices';

const SLOT_MINUTES = 30;

const tableBandOf = ({ band }: Period): TableBand => (band === 'deepValley' ? 'valley' : band);

/** The table that comes nearest to a day's periods. A band with several prices gets the one that lasts longest. */
export function priceTableOf(periods: Period[]): PriceTable {
  const stretches = stretchesOf(periods);
  const slots = Array.from({ length: MINUTES_PER_DAY / SLOT_MINUTES }, (_, slot) => {
    const middle = (slot + 0.5) * SLOT_MINUTES;
    return stretches.find(({ toMinute }) => middle < toMinute)?.period;
  });
  const slotCount = (period: Period): number => slots.filter((each) => each === period).length;
  const prices = periods
    .toSorted((a, b) => slotCount(a) - slotCount(b))
    .map((period) => [tableBandOf(period), pricesOf(period)]);
  return {
    prices: Object.fromEntries(prices),
    halfHours: slots.map((period) => (period ? tableBandOf(period) : 'flat')),
  };
}

function pricesOf({ price, serviceFee = '0' }: Period): { priceMilliFen: number; serviceMilliFen: number } {
  return { priceMilliFen: priceToMilliFen(price), serviceMilliFen: priceToMilliFen(serviceFee) };
}

/** The bands, with no prices, into which a pile that holds these rates' tables sorts its energy. */
export function bandsOnPile({ periods, seasons }: Rates): Rates {
  const sorted = (day: Period[]): Period[] => {
    const edges = priceTableOf(day)
      .halfHours.map((band, slot) => ({ band, from: clockOf(slot * SLOT_MINUTES) }))
      .filter(({ band }, slot, all) => band !== all[slot - 1]?.band);
    return edges.map((edge, index) => ({ ...edge, to: edges[index + 1]?.from ?? '24:00', price: '0' }));
  };
  return {
    periods: sorted(periods),
    seasons: seasons.map((season) => ({ ...season, periods: sorted(season.periods) })),
  };
}

/** The reasons why a four-band table cannot hold these rates exactly. Empty when it can. */
export function misfitsOf({ periods, seasons }: Rates): Misfit[] {
  const found = new Set<Misfit>();
  for (const day of [periods, ...seasons.map((season) => season.periods)]) {
    for (const period of day) {
      const differs = (other: Period): boolean =>
        other.band === period.band && JSON.stringify(pricesOf(other)) !== JSON.stringify(pricesOf(period));
      if (period.band === 'deepValley') found.add('fifthBand');
      if (day.length > 1 && minuteOf(period.from) % SLOT_MINUTES) found.add('offTheHalfHour');
      if (day.some(differs)) found.add('severalPrices');
    }
  }
  return [...found];
}
