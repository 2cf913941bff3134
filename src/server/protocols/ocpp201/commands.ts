import type { OCPP20 } from 'typed-ocpp';
import type { ChargingCalls, Profile } from '../ocpp-j/charging-calls';
import { commandSender } from '../ocpp-j/commands';
import { outcomeOf } from '../ocpp-j/dialect';
import type { RunningCharge } from '../port';
import { sendMaintenance } from './maintenance';
import { newRemoteStartId } from './remote-starts';
import { tokenOf } from './tokens';
import { getVariable } from './variables';

type WireProfile = OCPP20.SetChargingProfileRequest['chargingProfile'];

/** The pile's id for a charge. For one that began before the pile was upgraded from 1.6, that is our order id. */
function transactionOf({ pileRef, orderId }: RunningCharge): string {
  return (pileRef ?? String(orderId)).slice(0, 36);
}

function profileOf({ id, stackLevel, purpose, kind, recurrency, validTo, schedule, charge }: Profile): WireProfile {
  return {
    id,
    stackLevel,
    chargingProfilePurpose: purpose,
    chargingProfileKind: kind,
    recurrencyKind: recurrency,
    validTo,
    transactionId: charge && transactionOf(charge),
    chargingSchedule: [{ id, ...schedule } as WireProfile['chargingSchedule'][0]],
  };
}

const CALLS: ChargingCalls = {
  maxTagLength: 36,
  async start(pile, { connector, tag, card, profile }) {
    const request: OCPP20.RequestStartTransactionRequest = {
      evseId: connector,
      idToken: card ? tokenOf(card) : { idToken: tag, type: 'Central' },
      remoteStartId: await newRemoteStartId(pile, tag),
      chargingProfile: profile && profileOf(profile),
    };
    return outcomeOf(await pile.call('RequestStartTransaction', request));
  },
  stop: async (pile, charge) =>
    outcomeOf(await pile.call('RequestStopTransaction', { transactionId: transactionOf(charge) })),
  rateSettings: async (pile) => ({
    units: await getVariable(pile, 'SmartChargingCtrlr.RateUnit'),
    maxPeriods: await getVariable(pile, 'SmartChargingCtrlr.PeriodsPerSchedule'),
  }),
  canSwitchPhases: async (pile) => /^true$/i.test(await getVariable(pile, 'SmartChargingCtrlr.Phases3to1')),
  setProfile: async (pile, evseId, profile) =>
    outcomeOf(await pile.call('SetChargingProfile', { evseId, chargingProfile: profileOf(profile) })),
  async clearProfile(pile, which) {
    if ('id' in which) return outcomeOf(await pile.call('ClearChargingProfile', { chargingProfileId: which.id }));
    const { connector, ...criteria } = which;
    const chargingProfileCriteria = { ...criteria, evseId: connector };
    return outcomeOf(await pile.call('ClearChargingProfile', { chargingProfileCriteria }));
  },
};

export const sendCommand = commandSender(CALLS, sendMaintenance);
