import {
  type Call,
  changeKey,
  changeService,
  changeSetting,
  type Station,
  updateFirmware,
  verdict,
} from '../ocpp-dial';
import { clearProfile, scheduleIn, takeProfile } from '../ocpp-profiles';
import { asPayload, type Payload } from '../ocpp-socket';

export const SETTINGS = {
  'SmartChargingCtrlr.RateUnit!': 'A,W',
  'SmartChargingCtrlr.PeriodsPerSchedule!': '200',
  'LocalAuthListCtrlr.ItemsPerMessage!': '20',
  'LocalAuthListCtrlr.Enabled': 'false',
  'AlignedDataCtrlr.Interval': '0',
  'AuthCtrlr.LocalAuthorizeOffline': 'false',
  'TxCtrlr.EVConnectionTimeOut': '120',
};

const listIn = (value: unknown): Payload[] => (Array.isArray(value) ? value.map(asPayload) : []);
const nameOf = ({ component, variable }: Payload): string => `${asPayload(component).name}.${asPayload(variable).name}`;

export function answerCall(station: Station, action: string, payload: Payload): Payload | undefined {
  const { pile, memory } = station;
  const { requestId } = payload;
  switch (action) {
    case 'RequestStartTransaction': {
      const [tag, own] = [String(asPayload(payload.idToken).idToken), scheduleIn(asPayload(payload.chargingProfile))];
      return verdict(memory.isInService && (payload.evseId ?? 1) === 1 && pile.remoteStart(tag, own));
    }
    case 'RequestStopTransaction':
      return verdict(pile.remoteStop(String(payload.transactionId)));
    case 'SetChargingProfile':
      return verdict(takeProfile(pile, asPayload(payload.chargingProfile)));
    case 'ClearChargingProfile':
      return {
        status: clearProfile(
          pile,
          payload.chargingProfileId,
          asPayload(payload.chargingProfileCriteria).chargingProfilePurpose,
        )
          ? 'Accepted'
          : 'Unknown',
      };
    case 'Reset':
      station.restart(payload.type === 'OnIdle');
      return { status: pile.charge() ? 'Scheduled' : 'Accepted' };
    case 'UnlockConnector':
      return { status: pile.charge() ? 'OngoingAuthorizedTransaction' : 'Unlocked' };
    case 'ChangeAvailability':
      return changeService(station, payload.operationalStatus === 'Operative');
    case 'TriggerMessage':
      return { status: trigger(station, String(payload.requestedMessage)) ? 'Accepted' : 'NotImplemented' };
    case 'ClearCache':
      return verdict(true);
    case 'GetLocalListVersion':
      return { versionNumber: memory.cardListVersion };
    case 'SendLocalList':
      memory.cardListVersion = Number(payload.versionNumber);
      return verdict(true);
    case 'GetVariables':
      return { getVariableResult: listIn(payload.getVariableData).map((asked) => getVariable(station, asked)) };
    case 'SetVariables':
      return { setVariableResult: listIn(payload.setVariableData).map((asked) => setVariable(station, asked)) };
    case 'GetBaseReport':
      station.say(reportCall(station, requestId));
      return verdict(true);
    case 'GetLog':
      station.say(...['Uploading', 'Uploaded'].map((status): Call => ['LogStatusNotification', { status, requestId }]));
      return { status: 'Accepted', filename: 'diagnostics.log' };
    case 'UpdateFirmware':
      updateFirmware(station, String(asPayload(payload.firmware).location), { requestId });
      return verdict(true);
    default:
      return undefined;
  }
}

function getVariable({ memory }: Station, asked: Payload): Payload {
  const attributeValue = memory.settings.get(nameOf(asked))?.value;
  return { ...asked, attributeValue, attributeStatus: attributeValue === undefined ? 'UnknownVariable' : 'Accepted' };
}

function setVariable(station: Station, { attributeValue, ...asked }: Payload): Payload {
  const [name, value] = [nameOf(asked), String(attributeValue)];
  const isKey = name === 'SecurityCtrlr.BasicAuthPassword';
  if (isKey) changeKey(station, value);
  return { ...asked, attributeStatus: isKey ? 'Accepted' : (changeSetting(station, name, value) ?? 'UnknownVariable') };
}

function reportCall({ memory }: Station, requestId: unknown): Call {
  const reportData = [...memory.settings].map(([name, { value, isReadOnly }]) => {
    const [component, variable] = name.split('.');
    const variableAttribute = [{ value, mutability: isReadOnly ? 'ReadOnly' : 'ReadWrite' }];
    return { component: { name: component }, variable: { name: variable }, variableAttribute };
  });
  return ['NotifyReport', { requestId, generatedAt: new Date().toISOString(), seqNo: 0, reportData }];
}

function trigger(station: Station, action: string): boolean {
  if (action === 'StatusNotification') station.sayStatus();
  else if (action === 'Heartbeat') station.say([action, {}]);
  else if (/^(Firmware|Log)StatusNotification$/.test(action)) station.say([action, { status: 'Idle' }]);
  else if (action !== 'MeterValues') return false;
  else {
    const sampledValue = [{ value: station.pile.meterWh(), context: 'Trigger' }];
    station.say([action, { evseId: 1, meterValue: [{ timestamp: new Date().toISOString(), sampledValue }] }]);
  }
  return true;
}
