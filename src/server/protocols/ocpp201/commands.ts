import type { OCPP20 } from 'typed-ocpp';
import { periodsOf, type Steps } from '../ocpp-j/charging-rates';
import { outcomeOf, type Peer } from '../ocpp-j/dialect';
import type { CommandOutcome, PileCommand, ScheduleCommand } from '../port';
import { sendMaintenance } from './maintenance';
import { newRemoteStartId } from './remote-starts';
import { getCount, getVariable } from './variables';

type Profile = OCPP20.SetChargingProfileRequest['chargingProfile'];
type Schedule = Profile['chargingSchedule'][0];

/** Fixed ids, so that a new profile replaces the old one: two on one level would be refused. */
const SCHEDULE = { id: 1, stackLevel: 0, chargingProfilePurpose: 'TxDefaultProfile' } as const;
const ONE_CHARGE = {
  id: 2,
  stackLevel: 0,
  chargingProfilePurpose: 'TxProfile',
  chargingProfileKind: 'Relative',
} as const;
const FULL_POWER: Steps = [{ afterSeconds: 0, limitW: null }];

export async function sendCommand(pile: Peer, command: PileCommand): Promise<CommandOutcome> {
  switch (command.action) {
    case 'start':
      return requestStart(pile, command);
    case 'stop':
      return outcomeOf(await pile.call('RequestStopTransaction', { transactionId: transactionOf(command) }));
    case 'clearSchedule': {
      const outcome = outcomeOf(await pile.call('ClearChargingProfile', { chargingProfileId: SCHEDULE.id }));
      // "Unknown" means that it has no such profile, which is what we want.
      return outcome.detail?.toLowerCase() === 'unknown' ? { status: 'accepted' } : outcome;
    }
    case 'setSchedule':
    case 'liftLimit':
    case 'startUnlimited':
      return sendProfile(pile, command);
    default:
      return sendMaintenance(pile, command);
  }
}

/** The pile's id for a charge. For one that began before the pile was upgraded from 1.6, that is our order id. */
function transactionOf({ pileRef, orderId }: { pileRef: string | null; orderId: number }): string {
  return (pileRef ?? String(orderId)).slice(0, 36);
}

async function requestStart(
  pile: Peer,
  { connector, tag }: { connector: number; tag: string },
  chargingProfile?: Profile,
): Promise<CommandOutcome> {
  const request: OCPP20.RequestStartTransactionRequest = {
    evseId: connector,
    idToken: { idToken: tag, type: 'Central' },
    remoteStartId: await newRemoteStartId(pile, tag),
    chargingProfile,
  };
  return outcomeOf(await pile.call('RequestStartTransaction', request));
}

async function sendProfile(
  pile: Peer,
  command: Exclude<ScheduleCommand, { action: 'clearSchedule' }>,
): Promise<CommandOutcome> {
  // A pile that names no unit is sent amps, which nearly every AC pile takes.
  const unit = /\bW\b/i.test(await getVariable(pile, 'SmartChargingCtrlr.RateUnit')) ? 'W' : 'A';
  const maxPeriods = await getCount(pile, 'SmartChargingCtrlr.PeriodsPerSchedule');
  const steps = command.action === 'setSchedule' ? command.profile.steps : FULL_POWER;
  const periods = periodsOf(steps, command.ratedW, { unit, maxPeriods });
  if (!Array.isArray(periods)) return { status: 'rejected', problem: periods };

  const chargingSchedulePeriod = periods as Schedule['chargingSchedulePeriod'];
  const schedule: Schedule = { id: 1, chargingRateUnit: unit, chargingSchedulePeriod };
  const oneCharge: Profile = { ...ONE_CHARGE, chargingSchedule: [schedule] };
  const set = async (evseId: number, chargingProfile: Profile): Promise<CommandOutcome> =>
    outcomeOf(await pile.call('SetChargingProfile', { evseId, chargingProfile }));

  if (command.action === 'startUnlimited') return requestStart(pile, command, oneCharge);
  if (command.action === 'liftLimit') {
    return set(command.connector || 1, { ...oneCharge, transactionId: transactionOf(command) });
  }
  const isDaily = command.profile.repeats === 'daily';
  const startSchedule = new Date(command.profile.startMs).toISOString();
  return set(0, {
    ...SCHEDULE,
    chargingProfileKind: 'Recurring',
    recurrencyKind: isDaily ? 'Daily' : 'Weekly',
    chargingSchedule: [{ ...schedule, startSchedule, duration: (isDaily ? 1 : 7) * 86_400 }],
  });
}
