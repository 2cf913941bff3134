import type { OCPP16 } from 'typed-ocpp';
import { periodsOf, type RatePeriod, type RateRules, type Steps } from '../ocpp-j/charging-rates';
import { outcomeOf, type Peer } from '../ocpp-j/dialect';
import type { CommandOutcome, ScheduleCommand } from '../port';

type Profile = OCPP16.SetChargingProfileRequest['csChargingProfiles'];
type Limiting = Exclude<ScheduleCommand, { action: 'clearSchedule' }>;

/** Fixed ids, so that a new profile replaces the old one. Level 0 is the one that every pile has. */
const SCHEDULE = { chargingProfileId: 1, stackLevel: 0, chargingProfilePurpose: 'TxDefaultProfile' } as const;
const ONE_CHARGE = { chargingProfileId: 2, stackLevel: 0, chargingProfilePurpose: 'TxProfile' } as const;
const FULL_POWER: Steps = [{ afterSeconds: 0, limitW: null }];

const UNIT_KEY = 'ChargingScheduleAllowedChargingRateUnit';
const PERIODS_KEY = 'ChargingScheduleMaxPeriods';

export async function sendScheduleCommand(pile: Peer, command: ScheduleCommand): Promise<CommandOutcome> {
  if (command.action === 'clearSchedule') {
    const request: OCPP16.ClearChargingProfileRequest = { id: SCHEDULE.chargingProfileId };
    const outcome = outcomeOf(await pile.call('ClearChargingProfile', request));
    // "Unknown" means that it has no such profile, which is what we want.
    return outcome.detail?.toLowerCase() === 'unknown' ? { status: 'accepted' } : outcome;
  }

  const rules = await rateRulesOf(pile);
  const periods = periodsOf(
    command.action === 'setSchedule' ? command.profile.steps : FULL_POWER,
    command.ratedW,
    rules,
  );
  if (!Array.isArray(periods)) return { status: 'rejected', problem: periods };
  const outcome = outcomeOf(await pile.call(...callFor(command, rules.unit, periods)));
  if (!/^Not(Supported|Implemented)/.test(outcome.detail ?? '')) return outcome;
  return { ...outcome, problem: { zh: '此桩不支持充电计划', en: 'This pile does not support schedules' } };
}

/** A pile that names no unit is sent amps, which nearly every AC pile takes. */
async function rateRulesOf(pile: Peer): Promise<RateRules> {
  const request: OCPP16.GetConfigurationRequest = { key: [UNIT_KEY, PERIODS_KEY] };
  const answer = await pile.call('GetConfiguration', request);
  const entries = answer.kind === 'result' ? answer.fields.list('configurationKey') : [];
  const settingOf = (key: string): string =>
    entries.find((entry) => entry.text('key', 50)?.toLowerCase() === key.toLowerCase())?.text('value', 500) ?? '';
  return {
    unit: /\b(Power|W)\b/i.test(settingOf(UNIT_KEY)) ? 'W' : 'A',
    maxPeriods: /^\d+$/.test(settingOf(PERIODS_KEY)) ? Number(settingOf(PERIODS_KEY)) : null,
  };
}

function callFor(command: Limiting, chargingRateUnit: RateRules['unit'], periods: RatePeriod[]): [string, object] {
  const chargingSchedule = { chargingRateUnit, chargingSchedulePeriod: periods };
  const oneCharge: Profile = { ...ONE_CHARGE, chargingProfileKind: 'Relative', chargingSchedule };
  switch (command.action) {
    case 'setSchedule': {
      const { repeats, startMs } = command.profile;
      const csChargingProfiles: Profile = {
        ...SCHEDULE,
        chargingProfileKind: 'Recurring',
        recurrencyKind: repeats === 'daily' ? 'Daily' : 'Weekly',
        chargingSchedule: {
          ...chargingSchedule,
          startSchedule: new Date(startMs).toISOString(),
          duration: (repeats === 'daily' ? 1 : 7) * 86_400,
        },
      };
      return ['SetChargingProfile', { connectorId: 0, csChargingProfiles }];
    }
    case 'liftLimit': {
      const csChargingProfiles: Profile = { ...oneCharge, transactionId: command.orderId };
      return ['SetChargingProfile', { connectorId: command.connector, csChargingProfiles }];
    }
    case 'startUnlimited':
      return [
        'RemoteStartTransaction',
        { connectorId: command.connector, idTag: command.tag, chargingProfile: oneCharge },
      ];
  }
}
