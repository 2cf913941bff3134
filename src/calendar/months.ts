import { dayOf, instantAt } from './business-time';

/** Months are 'YYYY-MM', so they compare as text. */
export function monthOf(atMs: number, zone: string): string {
  return dayOf(atMs, zone).slice(0, 7);
}

export function addMonths(month: string, count: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + count);
  return first.toISOString().slice(0, 7);
}

export function monthStartMs(month: string, zone: string): number {
  return instantAt(`${month}-01`, 0, zone);
}

/** The last day of a term of whole years: one from 18 March ends on 17 March. */
export function lastDayOfTerm(firstDay: string, years: number): string {
  const day = new Date(firstDay);
  day.setUTCFullYear(day.getUTCFullYear() + years, day.getUTCMonth(), day.getUTCDate() - 1);
  return day.toISOString().slice(0, 10);
}
