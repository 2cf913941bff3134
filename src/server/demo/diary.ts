import { addDays, DAY_MS, dayOf, HOUR_MS, instantAt, MINUTE_MS } from '../../calendar/business-time';
import { fullAfterMs, type Visit } from '../../simulator/visit';
import { diceFor } from './dice';
import type { Household } from './households';

/**
 * One plug-in in a household's diary, which lists when its car charges. A diary depends on nothing but the date,
 * so the stored history and the live piles always agree.
 */
export interface Entry {
  atMs: number;
  visit: Visit;
}

const CHEAP_FROM_HOUR = 23;

/** How much energy cars use in each month, from January. Heating and cooling raise it. */
const CONSUMPTION_BY_MONTH = [1.25, 1.2, 1.05, 0.95, 0.95, 1.05, 1.15, 1.15, 1, 0.95, 1.05, 1.2];

const inWholeSeconds = (ms: number): number => Math.round(ms / 1000) * 1000;

function entryOn(household: Household, day: string, zone: string): Entry | undefined {
  const { code, habit, frequency, batteryWh, carW, ratedW, tag } = household;
  const dice = diceFor(`${code} ${day}`);
  const date = new Date(day);
  const isWeekend = [0, 6].includes(date.getUTCDay());
  // People fill up for the weekend, and again for the week.
  const isFridayOrSunday = [0, 5].includes(date.getUTCDay()) && habit !== 'shift';
  const consumption = CONSUMPTION_BY_MONTH[date.getUTCMonth()] ?? 1;
  if (!dice.chance(frequency * Math.sqrt(consumption) * (isFridayOrSunday ? 1.3 : 1))) return undefined;

  const isOuting = isWeekend && habit !== 'shift' && dice.chance(0.35);
  const hour = isOuting ? dice.between(10.5, 16) : household.hour + dice.between(-0.7, 0.7) + dice.between(-0.7, 0.7);
  const visit: Visit = {
    tag,
    needWh: Math.round(Math.min(batteryWh * dice.between(0.25, 0.55) * consumption, 45_000)),
    // The mains sag a little, differently each day.
    powerW: Math.round(Math.min(carW, ratedW) * dice.between(0.94, 0.995)),
    waitMs: habit === 'timer' && !isOuting ? inWholeSeconds(Math.max(0, CHEAP_FROM_HOUR - hour) * HOUR_MS) : 0,
  };
  const leavesHour = 24 + dice.between(6.7, 8.7) + (date.getUTCDay() >= 5 ? 1.3 : 0);
  const isOvernight = habit !== 'shift' && !isOuting;
  const stayMs = isOvernight ? (leavesHour - hour) * HOUR_MS : fullAfterMs(visit) * dice.between(0.9, 1.25);
  return {
    atMs: instantAt(day, 0, zone) + inWholeSeconds(hour * HOUR_MS),
    visit: { ...visit, stayMs: inWholeSeconds(stayMs) },
  };
}

/** The plug-ins after `afterMs`, up to and including `untilMs`. */
export function entriesBetween(household: Household, zone: string, afterMs: number, untilMs: number): Entry[] {
  const entries: Entry[] = [];
  const lastDay = dayOf(untilMs, zone);
  // Starts a day early, because a day's plug-in may fall after midnight.
  for (let day = dayOf(afterMs - DAY_MS, zone); day <= lastDay; day = addDays(day, 1)) {
    const entry = entryOn(household, day, zone);
    if (entry && entry.atMs > afterMs && entry.atMs <= untilMs) entries.push(entry);
  }
  return entries;
}

/** What the car takes when a charge is started from the console. */
export function unplannedVisit({ batteryWh, carW, ratedW }: Household): Visit {
  return { needWh: Math.round(batteryWh * 0.4), powerW: Math.min(carW, ratedW) };
}

export function visitBegunAt(household: Household, zone: string, atMs: number): Visit {
  // Until its record arrives, the start of a YKC charge is only known to the minute.
  return entriesBetween(household, zone, atMs - MINUTE_MS, atMs + 2 * MINUTE_MS)[0]?.visit ?? unplannedVisit(household);
}
