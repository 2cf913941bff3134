import type { Window } from '../../calendar/windows';
import { EVERY_DAY } from '../../calendar/windows';
import type { Language } from '../kernel/text';
import type { TargetPlan } from './schedule-plan';

const WEEKDAYS = {
  zh: ['周一', '周二', '周三', '周四', '周五', '周六', '周日'],
  en: ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'],
};

/** 1 is Monday. */
export function weekdayName(weekday: number, language: Language): string {
  return WEEKDAYS[language][weekday - 1] ?? '';
}

export function daysIn(weekdays: number[], language: Language): string {
  const days = EVERY_DAY.filter((day) => weekdays.includes(day));
  const names = days.map((day) => weekdayName(day, language));
  if (days.length === EVERY_DAY.length) return { zh: '每天', en: 'Daily' }[language];
  const isRun = days.length > 2 && days.at(-1) === (days[0] ?? 0) + days.length - 1;
  return isRun ? `${names[0]}–${names.at(-1)}` : names.join(language === 'zh' ? '、' : ', ');
}

/** Hours that hold on every day name none. */
export function hoursIn(windows: Window[], language: Language): string {
  const hoursOf = ({ weekdays, from, to }: Window): string =>
    `${new Set(weekdays).size === EVERY_DAY.length ? '' : `${daysIn(weekdays, language)} `}${from}–${to}`;
  return windows.map(hoursOf).join(language === 'zh' ? '；' : '; ');
}

export function targetWords({ weekdays, energyKwh, readyBy }: TargetPlan, language: Language): string {
  const amount = { zh: `${readyBy} 前充 ${energyKwh} kWh`, en: `${energyKwh} kWh by ${readyBy}` };
  return `${daysIn(weekdays, language)} ${amount[language]}`;
}
