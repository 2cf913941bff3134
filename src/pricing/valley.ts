import type { Window } from '../calendar/windows';
import { EVERY_DAY } from '../calendar/windows';
import { priceToMilliFen } from './money';
import type { Period } from './tariff';

/**
 * The hours of a day's valley bands or, in a tariff that names none, of its lowest price.
 * Empty when every hour costs the same.
 */
export function valleyWindows(periods: Period[]): Window[] {
  const cost = ({ price, serviceFee = '0' }: Period): number => priceToMilliFen(price) + priceToMilliFen(serviceFee);
  const [lowest, highest] = [Math.min(...periods.map(cost)), Math.max(...periods.map(cost))];
  // A deep valley is often a few midday hours, when the car is away. The night's valley must stay open too.
  const isCheap = (period: Period): boolean =>
    cost(period) < highest && (cost(period) === lowest || period.band === 'valley' || period.band === 'deepValley');
  return periods.filter(isCheap).map(({ from, to }) => ({ weekdays: EVERY_DAY, from, to }));
}
