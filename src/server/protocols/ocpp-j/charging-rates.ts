import type { Text } from '../../../contract/kernel/text';
import { fullAmpsOf, MIN_AMPS, phasesOf, VOLTS } from '../../../power-profile/amps';
import type { ScheduleCommand } from '../port';

export type Steps = Extract<ScheduleCommand, { action: 'setSchedule' }>['profile']['steps'];

/** What a pile takes in a charging profile. */
export interface RateRules {
  unit: 'A' | 'W';
  /** It named both units or neither, so `unit` is only our choice. */
  mayTakeOtherUnit: boolean;
  maxPeriods: number | null;
  /** Whether a three-phase pile can charge on one. */
  canSwitchPhases: boolean;
}

export interface RatePeriod {
  startPeriod: number;
  limit: number;
  numberPhases?: number;
}

/** Whether a limit leaves a three-phase pile less than the 6 A a phase that a car needs, in whichever unit it is sent. */
export function needsOnePhase(steps: Steps, ratedW: number): boolean {
  return phasesOf(ratedW) === 3 && steps.some(({ limitW }) => limitW && limitW < MIN_AMPS * VOLTS * 3);
}

/** Why a pile cannot follow these steps, if it cannot. */
export function misfitOf(steps: Steps, ratedW: number, { maxPeriods, canSwitchPhases }: RateRules): Text | undefined {
  if (maxPeriods && steps.length > maxPeriods) {
    return {
      zh: `此计划需要 ${steps.length} 个时段，而此桩最多支持 ${maxPeriods} 个`,
      en: `This schedule needs ${steps.length} periods, and the pile takes at most ${maxPeriods}`,
    };
  }
  if (canSwitchPhases || !needsOnePhase(steps, ratedW)) return undefined;
  return {
    zh: '此三相桩不能切换为单相，功率上限不能低于 4 kW（每相 6 A），否则车辆不会充电',
    en: 'This three-phase pile cannot switch to one phase, so it needs at least 4 kW (6 A a phase), or no car will charge',
  };
}

/** Puts steps into a unit. A is per phase; W is the total. */
export function periodsOf(steps: Steps, ratedW: number, unit: RateRules['unit']): RatePeriod[] {
  const numberPhases = needsOnePhase(steps, ratedW) ? 1 : phasesOf(ratedW);
  const fullAmps = fullAmpsOf(ratedW);
  // Whole amps: a car follows nothing finer, and some piles' schema checks trip over tenths.
  const ampsFor = (limitW: number | null): number =>
    limitW === null ? fullAmps : Math.min(Math.floor(limitW / numberPhases / VOLTS), fullAmps);
  return steps.map(({ afterSeconds, limitW }) => ({
    startPeriod: afterSeconds,
    limit: unit === 'W' ? (limitW ?? ratedW) : ampsFor(limitW),
    numberPhases,
  }));
}
