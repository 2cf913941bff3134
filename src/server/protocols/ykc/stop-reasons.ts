/** Stop reasons by code. Those that only DC piles have get no name, just StartFailed or Aborted and their code. */
const REASONS: Record<number, string> = {
  64: 'Remote',
  65: 'BatteryFull',
  66: 'EnergyLimitReached',
  67: 'AmountLimitReached',
  68: 'TimeLimitReached',
  69: 'Local',
  74: 'ControllerFault',
  75: 'PilotSignalLost',
  76: 'BreakerTripped',
  77: 'MeterLinkLost',
  78: 'BalanceTooLow',
  79: 'PowerModuleFault',
  80: 'EmergencyStop',
  81: 'SurgeProtector',
  83: 'Temperature',
  85: 'ConnectorLock',
  86: 'ContactorOpen',
  87: 'Insulation',
  106: 'SystemLocked',
  107: 'PilotSignalLost',
  108: 'BreakerTripped',
  109: 'MeterLinkLost',
  110: 'BalanceSpent',
  111: 'AcProtection',
  113: 'PowerModuleFault',
  114: 'EmergencyStop',
  115: 'SurgeProtector',
  116: 'Temperature',
  117: 'OutputAbnormal',
  118: 'NoCurrent',
  119: 'ConnectorLock',
  121: 'VoltageAbnormal',
  122: 'CurrentAbnormal',
  131: 'PowerLoss',
};

/** A normal end has the word that OCPP has for it. Any other keeps its code, which is what a maker will ask for. */
export function stopReasonOf(code: number): string {
  const name = REASONS[code];
  if (name && code < 0x4a) return name;
  const kind = (code >= 0x4a && code < 0x6a && 'StartFailed') || (code >= 0x6a && code < 0x90 && 'Aborted');
  return [kind, name, `0x${code.toString(16).padStart(2, '0').toUpperCase()}`].filter(Boolean).join(' · ');
}
