import { type Call, type Station, verdict } from '../ocpp-dial';
import { clearProfile, scheduleIn, takeProfile } from '../ocpp-profiles';
import { asPayload, type Payload } from '../ocpp-socket';
import type { ChargeEvent, Controls, Fault, Nameplate, PileState, StopReason } from '../uplink';

const CONNECTOR = 1;
/** A start must name a card, so one made by plugging in names an empty one. */
const NO_CARD = '';
/** What the standard has a pile send for a charge whose start the server never took. */
const NO_TRANSACTION = -1;
export const MAX_TAG_LENGTH = 20;

const STATUSES: Record<PileState, string> = {
  free: 'Available',
  pluggedIn: 'Preparing',
  charging: 'Charging',
  resting: 'SuspendedEV',
  held: 'SuspendedEVSE',
  faulted: 'Faulted',
};

const ERROR_CODES: Record<Fault, string> = { leakage: 'GroundFailure', overheating: 'HighTemperature' };

const REASONS: Record<StopReason, string> = {
  unplugged: 'EVDisconnected',
  remote: 'Remote',
  cardRefused: 'DeAuthorized',
  switchedOff: 'Local',
  fault: 'Other',
};

export function bootCall({ vendor, model, serialNumber, firmware }: Nameplate): Call {
  return [
    'BootNotification',
    {
      chargePointVendor: vendor,
      chargePointModel: model,
      chargePointSerialNumber: serialNumber,
      firmwareVersion: firmware,
    },
  ];
}

export function statusCall({ state, fault }: ReturnType<Controls['status']>, isInService: boolean): Call {
  return [
    'StatusNotification',
    {
      connectorId: CONNECTOR,
      status: state === 'free' && !isInService ? 'Unavailable' : STATUSES[state],
      errorCode: fault ? ERROR_CODES[fault] : 'NoError',
      timestamp: new Date().toISOString(),
    },
  ];
}

export function chargeCall(event: ChargeEvent): Call {
  const { charge, meterWh } = event;
  const timestamp = new Date(event.atMs).toISOString();
  const transactionId = Number(charge.ref ?? NO_TRANSACTION);
  switch (event.kind) {
    case 'started':
      return [
        'StartTransaction',
        { connectorId: CONNECTOR, idTag: charge.tag ?? NO_CARD, meterStart: meterWh, timestamp },
      ];
    case 'sampled': {
      const sampledValue = [
        { measurand: 'Energy.Active.Import.Register', unit: 'Wh', value: String(meterWh) },
        { measurand: 'Power.Active.Import', unit: 'W', value: String(event.powerW) },
      ];
      return ['MeterValues', { connectorId: CONNECTOR, transactionId, meterValue: [{ timestamp, sampledValue }] }];
    }
    case 'stopped':
      return ['StopTransaction', { transactionId, meterStop: meterWh, timestamp, reason: REASONS[event.reason] }];
  }
}

export function answerCall({ pile, memory }: Station, action: string, payload: Payload): Payload | undefined {
  const { idTag, connectorId = CONNECTOR, transactionId } = payload;
  switch (action) {
    case 'RemoteStartTransaction': {
      const isTag = typeof idTag === 'string' && idTag.length <= MAX_TAG_LENGTH;
      return verdict(
        memory.isInService &&
          isTag &&
          connectorId === CONNECTOR &&
          pile.remoteStart(idTag, scheduleIn(asPayload(payload.chargingProfile))),
      );
    }
    case 'RemoteStopTransaction':
      return verdict(pile.remoteStop(String(transactionId)));
    case 'SetChargingProfile':
      return verdict(takeProfile(pile, asPayload(payload.csChargingProfiles)));
    case 'ClearChargingProfile':
      return { status: clearProfile(pile, payload.id, payload.chargingProfilePurpose) ? 'Accepted' : 'Unknown' };
    default:
      return undefined;
  }
}
