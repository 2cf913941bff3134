import { clockOf, MINUTES_PER_DAY } from '../calendar/time-of-day';
import { priceToMilliFen } from './money';
import { type Period, type Rates, type Season, stretchesOf } from './tariff';
import { meaningOfTiers } from './tiers';

/** Prices are compared by value, so 0.430 is 0.43, and no service fee is one of 0. */
export function samePrice(a = '0', b = '0'): boolean {
  return priceToMilliFen(a) === priceToMilliFen(b);
}

export function sameTerms(a: Period, b: Period): boolean {
  return a.band === b.band && samePrice(a.price, b.price) && samePrice(a.serviceFee, b.serviceFee);
}

/** Hours in which none of several days changes its period. `periods` has each day's. */
export interface CommonHours<Days> {
  from: string;
  to: string;
  periods: { [Index in keyof Days]: Period };
}

/** Cuts the day at every edge of these days' periods. Each of them must cover the day exactly once. */
export function commonHours<Days extends Period[][]>(...days: Days): CommonHours<Days>[] {
  const stretches = days.map((day) => stretchesOf(day));
  const edges = [...new Set(stretches.flat().map(({ fromMinute }) => fromMinute))].sort((a, b) => a - b);
  return edges.map((minute, index) => ({
    from: clockOf(minute),
    to: clockOf(edges[index + 1] ?? MINUTES_PER_DAY),
    periods: stretches.map(
      (day) => day.findLast(({ fromMinute }) => fromMinute <= minute)?.period,
    ) as CommonHours<Days>['periods'],
  }));
}

/** Joins the neighbours that are alike, also across midnight. `stretches` cover the day, in order. */
export function joinHours<Hours extends { from: string; to: string }>(
  stretches: Hours[],
  areAlike: (a: Hours, b: Hours) => boolean,
): Hours[] {
  const joined: Hours[] = [];
  for (const stretch of stretches) {
    const previous = joined.at(-1);
    if (previous && areAlike(previous, stretch)) previous.to = stretch.to;
    else joined.push({ ...stretch });
  }
  const [first, last] = [joined[0], joined.at(-1)];
  if (!first || !last || first === last || !areAlike(last, first)) return joined;
  return [{ ...first, from: last.from }, ...joined.slice(1, -1)];
}

/** The order in which the periods are written does not count. */
export function sameDay(a: Period[], b: Period[]): boolean {
  const edgesOf = (day: Period[]): string =>
    stretchesOf(day)
      .map(({ fromMinute }) => fromMinute)
      .join();
  return edgesOf(a) === edgesOf(b) && commonHours(a, b).every(({ periods }) => sameTerms(...periods));
}

export function sameDates(a: Season, b: Season): boolean {
  return a.from === b.from && a.to === b.to;
}

export function sameSeason(a: Season, b: Season): boolean {
  return a.name === b.name && sameDates(a, b) && sameDay(a.periods, b.periods);
}

/** What became of each season of `before`. A season has no id, so it is known by its name, or else by its dates. */
export function pairSeasons(before: Season[], after: Season[]): Map<Season, Season> {
  const sameName = (a: Season, b: Season): boolean => a.name === b.name;
  const pairs = new Map<Season, Season>();
  const unpaired = new Set(after);
  for (const matches of [(a: Season, b: Season) => sameName(a, b) && sameDates(a, b), sameName, sameDates]) {
    for (const season of before.filter((each) => !pairs.has(each))) {
      const partner = [...unpaired].find((other) => matches(season, other));
      if (!partner) continue;
      pairs.set(season, partner);
      unpaired.delete(partner);
    }
  }
  return pairs;
}

export function sameTiers(a: Rates['tiers'], b: Rates['tiers']): boolean {
  return meaningOfTiers(a) === meaningOfTiers(b);
}

/** True also of rates that are only written differently. */
export function sameRates(a: Rates, b: Rates): boolean {
  return (
    sameDay(a.periods, b.periods) &&
    a.seasons.length === b.seasons.length &&
    a.seasons.every((season) => b.seasons.some((other) => sameSeason(season, other))) &&
    sameTiers(a.tiers, b.tiers)
  );
}
