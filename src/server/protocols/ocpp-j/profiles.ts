import type { Workaround } from '../../../contract/commands/workarounds';
import type { PowerProfile } from '../../../power-profile/profile';
import type { CommandOutcome, RunningCharge, ScheduleCommand } from '../port';
import type { Charger, Profile } from './charging-calls';
import { misfitOf, needsOnePhase, periodsOf, type RateRules, type Steps } from './charging-rates';
import { type Form, isWorthAnotherForm, tryOtherForms, usualForm } from './fallbacks';

/** Ids are fixed, so that a new profile replaces the old. They hold across a whole pile, so each connector has its own. */
const SCHEDULE_ID = 1;
const liftIdOf = (connector: number): number => SCHEDULE_ID + connector;

const FULL_POWER: Steps = [{ afterSeconds: 0, limitW: null }];

/** A profile with the connector that it goes to. */
type Placed = [connector: number, profile: Profile];

export interface Rates extends RateRules {
  ratedW: number;
}

const isUnsupported = ({ detail = '' }: CommandOutcome): boolean => /^Not(Supported|Implemented)/.test(detail);
const hasNoSuchProfile = ({ detail }: CommandOutcome): boolean => detail?.toLowerCase() === 'unknown';

/** Asks the pile what it takes. One that names no unit is sent amps, which nearly every AC pile takes. */
export async function ratesOf({ pile, calls }: Charger, ratedW: number, steps = FULL_POWER): Promise<Rates> {
  const { units, maxPeriods } = await calls.rateSettings(pile);
  const [takesWatts, takesAmps] = [/\b(Power|W)\b/i.test(units), /\b(Current|A)\b/i.test(units)];
  return {
    ratedW,
    unit: takesWatts ? 'W' : 'A',
    mayTakeOtherUnit: takesWatts === takesAmps,
    maxPeriods: /^\d+$/.test(maxPeriods) ? Number(maxPeriods) : null,
    canSwitchPhases: needsOnePhase(steps, ratedW) && (await calls.canSwitchPhases(pile)),
  };
}

/** Level 0 is the one that every pile should have. */
export const levelIn = (uses: Form): number => (uses('stackLevelOne') ? 1 : 0);

function limitsOf(steps: Steps, { ratedW, unit, mayTakeOtherUnit }: Rates, uses: Form): Profile['schedule'] {
  const otherUnit = unit === 'A' ? 'W' : 'A';
  const chargingRateUnit = mayTakeOtherUnit && uses('otherRateUnit') ? otherUnit : unit;
  const periods = periodsOf(steps, ratedW, chargingRateUnit);
  const hasPhases = !uses('withoutPhases') || needsOnePhase(steps, ratedW);
  return {
    chargingRateUnit,
    chargingSchedulePeriod: hasPhases ? periods : periods.map(({ startPeriod, limit }) => ({ startPeriod, limit })),
  };
}

export function scheduleOf(
  { traits }: Charger,
  { steps, startMs, repeats }: PowerProfile,
  rates: Rates,
  uses: Form,
): Placed {
  const connector = traits.hasOneConnector && uses('scheduleOnConnector') ? 1 : 0;
  const place = { id: SCHEDULE_ID, stackLevel: levelIn(uses), purpose: 'TxDefaultProfile' } as const;
  const schedule = { ...limitsOf(steps, rates, uses), startSchedule: new Date(startMs).toISOString() };
  if (steps.length === 1 && uses('limitWithoutRepeat')) return [connector, { ...place, kind: 'Absolute', schedule }];
  const [recurrency, days] = repeats === 'daily' ? (['Daily', 1] as const) : (['Weekly', 7] as const);
  return [connector, { ...place, kind: 'Recurring', recurrency, schedule: { ...schedule, duration: days * 86_400 } }];
}

/** Gives one charge full power. */
export function liftOf(connector: number, rates: Rates, uses: Form, charge?: RunningCharge): Profile {
  const schedule = limitsOf(FULL_POWER, rates, uses);
  return {
    id: liftIdOf(connector),
    stackLevel: levelIn(uses),
    purpose: 'TxProfile',
    kind: 'Relative',
    schedule,
    charge,
  };
}

/** By id, or else by what the profile is for. Nobody else's is cleared while the pile understands ids. */
export async function clear(
  { pile, calls }: Charger,
  connector: number,
  { id, purpose, stackLevel }: Pick<Profile, 'id' | 'purpose' | 'stackLevel'>,
): Promise<CommandOutcome> {
  const byId = await calls.clearProfile(pile, { id });
  if (hasNoSuchProfile(byId) || !isWorthAnotherForm(byId)) return byId;
  return calls.clearProfile(pile, { chargingProfilePurpose: purpose, stackLevel, connector: connector || undefined });
}

/** Sets a profile in whichever form the pile takes. `wasCleared` says that the one before it may be gone. */
async function setProfile(
  charger: Charger,
  rates: Rates,
  candidates: (Workaround | false)[],
  build: (uses: Form) => Placed,
): Promise<{ outcome: CommandOutcome; wasCleared: boolean }> {
  const { pile, calls, traits } = charger;
  const set = (uses: Form): Promise<CommandOutcome> => calls.setProfile(pile, ...build(uses));
  const usual = usualForm(traits);
  const clearOld = async (): Promise<boolean> => (await clear(charger, ...build(usual))).status !== 'rejected';

  const clearsFirst = usual('clearProfileFirst');
  let wasCleared = clearsFirst && (await clearOld());
  let outcome = await set(usual);
  // Some piles do not replace a profile whose id they hold.
  if (!clearsFirst && outcome.status === 'rejected' && !isUnsupported(outcome) && (await clearOld())) {
    wasCleared = true;
    outcome = await set(usual);
    if (outcome.status === 'accepted') traits.workarounds.add('clearProfileFirst');
  }
  if (isWorthAnotherForm(outcome)) {
    const ofAnyProfile = [rates.mayTakeOtherUnit && 'otherRateUnit', 'withoutPhases', 'stackLevelOne'] as const;
    outcome = (await tryOtherForms(traits, [...ofAnyProfile, ...candidates], set)) ?? outcome;
  }
  if (isUnsupported(outcome))
    outcome.problem = { zh: '此桩不支持充电计划', en: 'This pile does not support schedules' };
  return { outcome, wasCleared };
}

export async function setSchedule(
  charger: Charger,
  { profile, held, ratedW }: Extract<ScheduleCommand, { action: 'setSchedule' }>,
): Promise<CommandOutcome> {
  const { pile, calls, traits } = charger;
  const rates = await ratesOf(charger, ratedW, profile.steps);
  const problem = misfitOf(profile.steps, ratedW, rates);
  if (problem) return { status: 'rejected', problem };

  const { outcome, wasCleared } = await setProfile(
    charger,
    rates,
    [traits.hasOneConnector && 'scheduleOnConnector', profile.steps.length === 1 && 'limitWithoutRepeat'],
    (uses) => scheduleOf(charger, profile, rates, uses),
  );
  if (outcome.status === 'accepted' || !wasCleared) return outcome;
  const putBack =
    held && outcome.status === 'rejected'
      ? await calls.setProfile(pile, ...scheduleOf(charger, held, rates, usualForm(traits)))
      : undefined;
  return { ...outcome, hasLostSchedule: putBack?.status !== 'accepted' };
}

export async function clearSchedule(charger: Charger): Promise<CommandOutcome> {
  const stackLevel = levelIn(usualForm(charger.traits));
  const outcome = await clear(charger, 0, { id: SCHEDULE_ID, purpose: 'TxDefaultProfile', stackLevel });
  return hasNoSuchProfile(outcome) ? { status: 'accepted' } : outcome;
}

export async function liftLimit(charger: Charger, charge: RunningCharge, rates: Rates): Promise<CommandOutcome> {
  // Connector 0 is that of a charge whose pile has not said which.
  const connector = charge.connector || 1;
  return (await setProfile(charger, rates, [], (uses) => [connector, liftOf(connector, rates, uses, charge)])).outcome;
}
