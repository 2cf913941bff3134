import { DAY_MS, HOUR_MS } from '../../../calendar/business-time';
import { phasesOf, VOLTS } from '../../../power-profile/amps';
import { type Fallback, type Lease, TURNS_START_MS } from '../../../power-profile/supply/limits';
import type { CommandOutcome, ScheduleCommand } from '../port';
import type { Charger } from './charging-calls';
import type { Steps } from './charging-rates';
import { misfitOf } from './charging-rates';
import { usualForm, withFallbacks } from './fallbacks';
import { clear, clearSchedule, levelIn, type Rates, ratesOf, scheduleOf } from './profiles';

// A fallback takes the place of the pile's schedule, and a lease lies one level above it. Both are default profiles, which
// more piles take than a maximum for the whole pile. Neither is ever cleared to make room for the next: the pile would be
// free to draw its rating in between.

const LEASE_ID = 200;

const wattsOf = (amps: number, ratedW: number): number => amps * VOLTS * phasesOf(ratedW);

function stepsOf(fallback: Fallback, ratedW: number): Steps {
  const edges = [...new Set([0, ...fallback.flatMap((turn) => turn.slice(0, 2))])].filter((edge) => edge < DAY_MS);
  return edges.map((edge) => {
    const [, , amps = 0] = fallback.find(([fromMs, toMs]) => fromMs <= edge && edge < toMs) ?? [];
    return { afterSeconds: edge / 1000, limitW: wattsOf(amps, ratedW) };
  });
}

async function setFallback(
  charger: Charger,
  fallback: Fallback,
  clearsOthers: boolean,
  rates: Rates,
): Promise<CommandOutcome> {
  const { pile, calls, traits } = charger;
  const steps = stepsOf(fallback, rates.ratedW);
  const problem = misfitOf(steps, rates.ratedW, rates);
  if (problem) return { status: 'rejected', problem };
  for (const chargingProfilePurpose of clearsOthers ? (['TxProfile', 'TxDefaultProfile'] as const) : []) {
    const cleared = await calls.clearProfile(pile, { chargingProfilePurpose });
    if (cleared.status === 'unknown') return cleared;
  }
  const startMs = Date.now() - ((Date.now() - TURNS_START_MS) % DAY_MS) - DAY_MS;
  // Its level is settled the first time, since a lease may be lying above it later.
  const places = clearsOthers ? (['stackLevelOne', traits.hasOneConnector && 'scheduleOnConnector'] as const) : [];
  return withFallbacks(traits, [rates.mayTakeOtherUnit && 'otherRateUnit', 'withoutPhases', ...places], (uses) =>
    calls.setProfile(pile, ...scheduleOf(charger, { steps, startMs, repeats: 'daily' }, rates, uses)),
  );
}

function setLease(charger: Charger, { amps, untilMs, restUntilMs }: Lease, rates: Rates): Promise<CommandOutcome> {
  // Early enough for a slow clock, and for a lease that has waited to be sent.
  const startMs = Math.floor((Math.min(Date.now(), untilMs) - HOUR_MS) / 1000) * 1000;
  const secondsTo = (atMs: number): number => Math.floor((atMs - startMs) / 1000);
  const rest = amps && untilMs < restUntilMs ? [{ afterSeconds: secondsTo(untilMs), limitW: 0 }] : [];
  const steps = [{ afterSeconds: 0, limitW: wattsOf(amps, rates.ratedW) }, ...rest];
  const [connector, { stackLevel, purpose, schedule }] = scheduleOf(
    charger,
    { steps, startMs, repeats: 'daily' },
    rates,
    usualForm(charger.traits),
  );
  return charger.calls.setProfile(charger.pile, connector, {
    id: LEASE_ID,
    purpose,
    stackLevel: stackLevel + 1,
    kind: 'Absolute',
    validTo: new Date(restUntilMs).toISOString(),
    schedule: { ...schedule, duration: secondsTo(restUntilMs) },
  });
}

async function release(charger: Charger): Promise<CommandOutcome> {
  const stackLevel = levelIn(usualForm(charger.traits)) + 1;
  const lease = await clear(charger, 0, { id: LEASE_ID, purpose: 'TxDefaultProfile', stackLevel });
  return lease.status === 'unknown' ? lease : clearSchedule(charger);
}

export async function setLimit(
  charger: Charger,
  { limit, ratedW }: Extract<ScheduleCommand, { action: 'setLimit' }>,
): Promise<CommandOutcome> {
  if (!limit) return release(charger);
  const rates = await ratesOf(charger, ratedW);
  return 'lease' in limit
    ? setLease(charger, limit.lease, rates)
    : setFallback(charger, limit.fallback, limit.clearsOthers, rates);
}
