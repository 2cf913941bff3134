import type { OCPP16 } from 'typed-ocpp';
import type { PileFault } from '../port';

const KINDS: Record<Exclude<OCPP16.StatusNotificationRequest['errorCode'], 'NoError'>, PileFault['kind']> = {
  ConnectorLockFailure: 'connectorLock',
  EVCommunicationError: 'carCommunication',
  GroundFailure: 'leakage',
  HighTemperature: 'overheating',
  InternalError: 'internal',
  LocalListConflict: 'cardList',
  OtherError: 'other',
  OverCurrentFailure: 'overCurrent',
  OverVoltage: 'overVoltage',
  PowerMeterFailure: 'meter',
  PowerSwitchFailure: 'contactor',
  ReaderFailure: 'cardReader',
  ResetFailure: 'internal',
  UnderVoltage: 'underVoltage',
  WeakSignal: 'weakSignal',
};

/** The standard has no code for the emergency stop, so piles name it in their own words. */
const EMERGENCY_STOP = /emergency|\be-?stop|急停/i;

export function faultOf(errorCode: string, ownWords: (string | null)[]): PileFault {
  const detail = [errorCode, ...ownWords].filter(Boolean).join(' · ');
  const kind = Object.entries(KINDS).find(([code]) => code.toLowerCase() === errorCode.toLowerCase())?.[1] ?? 'other';
  return { kind: kind === 'other' && EMERGENCY_STOP.test(detail) ? 'emergencyStop' : kind, detail };
}
