import { useSearchParams } from 'react-router';
import type { InputOf, OutputOf } from '../../../../contract/kernel/endpoint';
import { daysFrom, getDashboard } from '../../../../contract/reports/dashboard';
import { day } from '../../../kit/format';

export type Dashboard = OutputOf<typeof getDashboard>;
export type Choice = InputOf<typeof getDashboard>;

const DEFAULT_DAYS = 30;

/** The period of this many days that ends today, in business time. */
export function lastDays(length: number): Pick<Choice, 'from' | 'to'> {
  const to = day(Date.now());
  return { from: new Date(Date.parse(to) - (length - 1) * 86_400_000).toISOString().slice(0, 10), to };
}

export function lengthOf({ from, to }: Choice): number {
  return daysFrom(from, to);
}

function queryOf(values: Record<string, string | number | null | undefined>): URLSearchParams {
  return new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
}

/** The period and region, kept in the URL. An address that makes no sense gives the default. */
export function useChoice(): [Choice, (changes: Partial<Choice>) => void] {
  const [params, setParams] = useSearchParams();
  const fallback = lastDays(DEFAULT_DAYS);
  const choice = getDashboard.input?.safeParse({ ...fallback, ...Object.fromEntries(params) }).data ?? fallback;
  return [choice, (changes) => setParams(queryOf({ ...choice, ...changes }), { replace: true })];
}

/** The orders behind a figure. */
export function ordersLink(choice: Choice): string {
  return `/charging/orders?${queryOf({ status: 'finished', ...choice })}`;
}

export function faultsLink({ from, to, clientId, departmentId }: Choice, model: string | null): string {
  return `/operations/alarms?${queryOf({ kind: 'fault', from, to, clientId, departmentId, model })}`;
}
