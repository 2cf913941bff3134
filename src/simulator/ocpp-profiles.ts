import { DAY_MS } from '../calendar/business-time';
import { asPayload, type Payload } from './ocpp-socket';
import type { Schedule } from './pace';
import type { Controls } from './uplink';

const VOLTS = 220;

/** Reads a charging profile of either version. One that does not recur is followed as if it did so weekly. */
export function scheduleIn({ recurrencyKind, chargingSchedule }: Payload): Schedule | undefined {
  const { startSchedule, chargingRateUnit, chargingSchedulePeriod: periods } = asPayload([chargingSchedule].flat()[0]);
  const steps = (Array.isArray(periods) ? periods : [])
    .map(asPayload)
    .map(({ startPeriod, limit, numberPhases = 3 }) => ({
      afterMs: Number(startPeriod) * 1000,
      limitW: Number(limit) * (chargingRateUnit === 'A' ? VOLTS * Number(numberPhases) : 1),
    }));
  const startMs = startSchedule === undefined ? Date.now() : Date.parse(String(startSchedule));
  const periodMs = (recurrencyKind === 'Daily' ? 1 : 7) * DAY_MS;
  const isSound = steps.every(
    ({ afterMs, limitW }, index) => limitW >= 0 && afterMs > (steps[index - 1]?.afterMs ?? -1),
  );
  if (!isSound || steps[0]?.afterMs !== 0 || Number.isNaN(startMs)) return undefined;
  return { startMs, periodMs, steps: steps.filter(({ afterMs }) => afterMs < periodMs) };
}

/** A pile holds one default profile that lasts, one above it that runs out, and one for the charge in progress. */
export function takeProfile(pile: Controls, profile: Payload): boolean {
  const { chargingProfilePurpose: purpose, transactionId } = profile;
  const schedule = scheduleIn(profile);
  if (schedule && purpose === 'TxProfile') return pile.overrideCharge(String(transactionId), schedule);
  if (!schedule || purpose !== 'TxDefaultProfile') return false;
  const id = Number(profile.chargingProfileId ?? profile.id);
  if (profile.validTo) pile.setLease({ id, schedule, untilMs: Date.parse(String(profile.validTo)) });
  else pile.setSchedule(schedule);
  return true;
}

/** By its id, or else all that have a purpose. Returns whether there was any. */
export function clearProfile(pile: Controls, id: unknown, purpose: unknown): boolean {
  if (id !== undefined) return id === pile.leaseId() ? pile.setLease(undefined) : pile.setSchedule(undefined);
  return purpose !== 'TxProfile' && [pile.setLease(undefined), pile.setSchedule(undefined)].includes(true);
}
