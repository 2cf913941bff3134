import { clockOf, MINUTES_PER_DAY, minuteOf } from '../calendar/time-of-day';

/** From the dearest to the cheapest, which is also the order of a bill's lines. */
export const BANDS = ['sharp', 'peak', 'flat', 'valley', 'deepValley'] as const;
export type Band = (typeof BANDS)[number];

/** Clock times are 'HH:mm' in business time. A period may cross midnight; equal ends mean the whole day. */
export interface Period {
  band: Band;
  from: string;
  to: string;
  /** Yuan per kWh, as decimal text. */
  price: string;
  serviceFee?: string | undefined;
}

/** Dates are 'MM-DD', both included. A season may cross New Year. */
export interface Season {
  name: string;
  from: string;
  to: string;
  periods: Period[];
}

/** What a kWh costs on top of its band's price, once the cycle's usage is above a threshold. */
export interface TierStep {
  aboveKwh: number;
  /** Yuan per kWh, as decimal text. It is over the band's price, not over the step before. */
  extra: string;
  /** For the bands whose surcharge is not `extra`. */
  extraByBand?: Partial<Record<Band, string>> | undefined;
}

/** Usage is counted per pile, over a calendar month or year. Steps are in rising order. */
export interface Tiers {
  cycle: 'month' | 'year';
  steps: TierStep[];
  /** Other steps, for charges that start in these months (1 to 12). */
  seasons?: { months: number[]; steps: TierStep[] }[] | undefined;
}

/** The prices of one tariff version. `periods` apply on days that no season claims. */
export interface Rates {
  periods: Period[];
  seasons: Season[];
  tiers?: Tiers | undefined;
}

export interface CoverageFault {
  kind: 'gap' | 'overlap';
  from: string;
  to: string;
}

/** The periods as stretches of one day, in order, with those that cross midnight cut in two. */
export function stretchesOf<P extends Pick<Period, 'from' | 'to'>>(
  periods: P[],
): { fromMinute: number; toMinute: number; period: P }[] {
  return periods
    .flatMap((period) => {
      const fromMinute = minuteOf(period.from) % MINUTES_PER_DAY;
      const toMinute = minuteOf(period.to) % MINUTES_PER_DAY;
      if (fromMinute < toMinute) return [{ fromMinute, toMinute, period }];
      return [
        { fromMinute: 0, toMinute, period },
        { fromMinute, toMinute: MINUTES_PER_DAY, period },
      ];
    })
    .filter(({ fromMinute, toMinute }) => fromMinute < toMinute)
    .sort((a, b) => a.fromMinute - b.fromMinute);
}

/** The hours that no period covers, and those that several do. */
export function coverageFaults(periods: Pick<Period, 'from' | 'to'>[]): CoverageFault[] {
  const stretches = stretchesOf(periods);
  const kindAt = (minute: number): CoverageFault['kind'] | undefined => {
    const covers = stretches.filter(({ fromMinute, toMinute }) => fromMinute <= minute && minute < toMinute).length;
    if (covers === 0) return 'gap';
    return covers > 1 ? 'overlap' : undefined;
  };
  const edges = [...new Set([0, ...stretches.flatMap(({ fromMinute, toMinute }) => [fromMinute, toMinute])])]
    .filter((minute) => minute < MINUTES_PER_DAY)
    .sort((a, b) => a - b);

  const faults: CoverageFault[] = [];
  edges.forEach((minute, index) => {
    const kind = kindAt(minute);
    if (!kind) return;
    const [from, to] = [clockOf(minute), clockOf(edges[index + 1] ?? MINUTES_PER_DAY)];
    const previous = faults.at(-1);
    if (previous?.kind === kind && previous.to === from) previous.to = to;
    else faults.push({ kind, from, to });
  });
  return faults;
}

function includesDate({ from, to }: Pick<Season, 'from' | 'to'>, monthDay: string): boolean {
  return from <= to ? from <= monthDay && monthDay <= to : monthDay >= from || monthDay <= to;
}

export function seasonsOverlap(a: Pick<Season, 'from' | 'to'>, b: Pick<Season, 'from' | 'to'>): boolean {
  return includesDate(a, b.from) || includesDate(b, a.from);
}

/** The periods in force on a day, given as 'YYYY-MM-DD'. */
export function periodsOn(rates: Rates, day: string): Period[] {
  return rates.seasons.find((season) => includesDate(season, day.slice(5)))?.periods ?? rates.periods;
}
