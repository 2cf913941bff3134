import type { OCPP16 } from 'typed-ocpp';
import type { ChargingCalls, Profile } from '../ocpp-j/charging-calls';
import { commandSender } from '../ocpp-j/commands';
import { outcomeOf, type Peer } from '../ocpp-j/dialect';
import { sendMaintenance, settingsIn } from './maintenance';
import { TAG_LENGTH } from './terms';

function profileOf(profile: Profile): OCPP16.SetChargingProfileRequest['csChargingProfiles'] {
  return {
    chargingProfileId: profile.id,
    transactionId: profile.charge?.orderId,
    stackLevel: profile.stackLevel,
    chargingProfilePurpose: profile.purpose,
    chargingProfileKind: profile.kind,
    recurrencyKind: profile.recurrency,
    validTo: profile.validTo,
    chargingSchedule: profile.schedule,
  };
}

/** The values of these keys, in their order. One that the pile does not report is empty. */
async function valuesOf(pile: Peer, ...key: string[]): Promise<string[]> {
  const settings = settingsIn(await pile.call('GetConfiguration', { key }));
  return key.map((asked) => settings.find(({ name }) => name.toLowerCase() === asked.toLowerCase())?.value ?? '');
}

const CALLS: ChargingCalls = {
  maxTagLength: TAG_LENGTH,
  async start(pile, { connector, tag, card, profile }) {
    const request: OCPP16.RemoteStartTransactionRequest = {
      connectorId: connector,
      idTag: card?.tag ?? tag,
      chargingProfile: profile && profileOf(profile),
    };
    return outcomeOf(await pile.call('RemoteStartTransaction', request));
  },
  stop: async (pile, { orderId }) => outcomeOf(await pile.call('RemoteStopTransaction', { transactionId: orderId })),
  async rateSettings(pile) {
    const keys = ['ChargingScheduleAllowedChargingRateUnit', 'ChargingScheduleMaxPeriods'];
    const [units = '', maxPeriods = ''] = await valuesOf(pile, ...keys);
    return { units, maxPeriods };
  },
  canSwitchPhases: async (pile) => /^true$/i.test((await valuesOf(pile, 'ConnectorSwitch3to1PhaseSupported')).join()),
  setProfile: async (pile, connectorId, profile) =>
    outcomeOf(await pile.call('SetChargingProfile', { connectorId, csChargingProfiles: profileOf(profile) })),
  async clearProfile(pile, which) {
    if ('id' in which) return outcomeOf(await pile.call('ClearChargingProfile', which));
    const { connector, ...criteria } = which;
    return outcomeOf(await pile.call('ClearChargingProfile', { ...criteria, connectorId: connector }));
  },
};

export const sendCommand = commandSender(CALLS, sendMaintenance);
