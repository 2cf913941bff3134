import type { Window } from '../calendar/windows';
import { EVERY_DAY } from '../calendar/windows';
import { priceToMilliFen } from './money';
import type { Band, Period } from './tariff';

/**
 * The hours of a day's valley bands or, in a tariff that names none, of its lowest price.
 * Empty when every hour costs the same.
 */
export function valleyWindows(periods: Period[]): Window[] {
  const cost = ({ price, serviceFee = '0' }: Period): number => priceToMilliFen(price) + priceToMilliFen(serviceFee);
  return periods.filter(isValleyAmong(periods, cost)).map(({ from, to }) => ({ weekdays: EVERY_DAY, from, to }));
}

/** Tells the hours that a valley schedule leaves open, given all those of a day. */
export function isValleyAmong<Hours extends { band: Band }>(
  day: Hours[],
  cost: (hours: Hours) => number,
): (hours: Hours) => boolean {
  const [lowest, highest] = [Math.min(...day.map(cost)), Math.max(...day.map(cost))];
  // A deep valley is often a few midday hours, when the car is away. The night's valley must stay open too.
  return (hours) =>
    cost(hours) < highest && (cost(hours) === lowest || hours.band === 'valley' || hours.band === 'deepValley');
}
