import type { Text } from '../../../contract/kernel/text';
import type { ScheduleCommand } from '../port';

export type Steps = Extract<ScheduleCommand, { action: 'setSchedule' }>['profile']['steps'];

/** What a pile says that it takes in a charging profile. */
export interface RateRules {
  unit: 'A' | 'W';
  maxPeriods: number | null;
}

export interface RatePeriod {
  startPeriod: number;
  limit: number;
  numberPhases?: number;
}

/** 32 A on one phase. A pile rated above this is taken to have three. */
const MAX_SINGLE_PHASE_W = 7700;
/** Used to turn watts into amps. On a 220 V grid it errs towards less power, which is the safe side of a limit. */
const VOLTS = 230;
const MIN_AMPS = 6;
const USUAL_RATINGS_A = [10, 13, 16, 20, 25, 32, 40, 50, 63, 80];

/** Puts steps into the pile's unit, or says why this pile cannot follow them. A is per phase; W is the total. */
export function periodsOf(steps: Steps, ratedW: number, { unit, maxPeriods }: RateRules): RatePeriod[] | Text {
  if (maxPeriods && steps.length > maxPeriods) {
    return {
      zh: `此计划需要 ${steps.length} 个时段，而此桩最多支持 ${maxPeriods} 个`,
      en: `This schedule needs ${steps.length} periods, and the pile takes at most ${maxPeriods}`,
    };
  }
  const numberPhases = ratedW > MAX_SINGLE_PHASE_W ? 3 : 1;
  const periods = steps.map(({ afterSeconds, limitW }) => ({
    startPeriod: afterSeconds,
    limit: unit === 'W' ? (limitW ?? ratedW) : ampsFor(limitW, ratedW, numberPhases),
    numberPhases,
  }));
  if (unit === 'W' || steps.every(({ limitW }) => !limitW || limitW >= MIN_AMPS * VOLTS * numberPhases)) return periods;
  return {
    zh: '三相桩的功率上限不能低于 4.2 kW（每相 6 A），否则车辆不会充电',
    en: 'A three-phase pile needs at least 4.2 kW (6 A a phase), or no car will charge',
  };
}

function ampsFor(limitW: number | null, ratedW: number, phases: number): number {
  // Whole amps: a car follows nothing finer, and some piles' schema checks trip over tenths.
  if (limitW !== null) return Math.floor(limitW / phases / VOLTS);
  // A "7 kW" pile is a 32 A one, whatever the voltage. Full power must not come out as 30 A.
  const atLeast = ratedW / phases / 240;
  return USUAL_RATINGS_A.find((amps) => amps >= atLeast) ?? Math.ceil(ratedW / phases / VOLTS);
}
