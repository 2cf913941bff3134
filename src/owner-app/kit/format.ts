import { fenToYuan } from '../../pricing/money';
import { cache, type Output } from './api';
import { language, t } from './device';

export const yuan = (fen: number): string => `${fen < 0 ? '-' : ''}¥${fenToYuan(Math.abs(fen))}`;
export const kwh = (energyWh: number): string => (energyWh / 1000).toFixed(2);
export const energy = (energyWh: number): string => `${kwh(energyWh)} ${t('度', 'kWh')}`;

/** '2026-03-18 07:00' in business time, wherever the phone is. */
function stamp(at: string | number): string {
  const timeZone = cache.getQueryData<Output<'about'>>(['about', undefined])?.timeZone;
  return new Date(at).toLocaleString('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
}

export const day = (at: string | number): string => stamp(at).slice(0, 10);
export const clock = (at: string | number): string => stamp(at).slice(11);
export const thisMonth = (): string => day(Date.now()).slice(0, 7);

/** The year is left out while it is this one. */
export function moment(at: string | number): string {
  return stamp(at).replace(`${thisMonth().slice(0, 4)}-`, '');
}

export function monthName(month: string): string {
  return new Date(`${month}-15`).toLocaleDateString(language(), { year: 'numeric', month: 'long' });
}
