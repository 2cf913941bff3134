import { MINUTE_MS } from '../../../calendar/business-time';
import type { BodyOf } from '../../../wire/ykc-fields';
import { GUN_STATUS, type realtime } from '../../../wire/ykc-messages';
import type { PileFault, StatusReport } from '../port';
import { gunOf, type Handled, type Session } from './session';

type Realtime = BodyOf<typeof realtime>;

/** From the lowest bit. */
const FAULT_BITS: [PileFault['kind'], string][] = [
  ['emergencyStop', 'EmergencyStop'],
  ['internal', 'NoRectifierModule'],
  ['overheating', 'AirOutletTooHot'],
  ['overVoltage', 'SurgeProtector'],
  ['internal', 'AcDcModuleLinkLost'],
  ['leakage', 'InsulationMonitorLinkLost'],
  ['meter', 'MeterLinkLost'],
  ['cardReader', 'CardReaderLinkLost'],
  ['internal', 'Rc10LinkLost'],
  ['internal', 'FanBoard'],
  ['internal', 'DcFuse'],
  ['contactor', 'Contactor'],
  ['security', 'DoorOpen'],
];

/** 32 A on one phase. */
const MAX_SINGLE_PHASE_W = 7700;

function faultsIn({ faults: word, status }: Realtime): PileFault[] {
  const code = `0x${word.toString(16).padStart(4, '0').toUpperCase()}`;
  // A pile that sets an undefined bit uses its vendor's own fault list, so none of our names can be trusted.
  const isVendors = word >= 1 << FAULT_BITS.length;
  if (isVendors || (!word && status === GUN_STATUS.fault)) return [{ kind: 'other', detail: code }];
  return FAULT_BITS.filter((_, bit) => word & (1 << bit)).map(([kind, name]) => ({
    kind,
    detail: `${name} · ${code}`,
  }));
}

function statusIn({ status, plugged, deciAmps }: Realtime): StatusReport['status'] {
  if (status === GUN_STATUS.fault) return 'faulted';
  if (status === GUN_STATUS.charging) return deciAmps ? 'charging' : 'paused';
  if (status !== GUN_STATUS.idle) return 'unavailable';
  return plugged ? 'pluggedIn' : 'available';
}

/**
 * Null for a three-phase pile that is drawing: one voltage and one current do not tell how many phases are in use, so
 * its power has to come from the meter.
 */
function powerWIn({ isAc, ratedW }: Session, { deciVolts, deciAmps }: Realtime): number | null {
  return isAc && ratedW > MAX_SINGLE_PHASE_W && deciAmps ? null : Math.round((deciVolts * deciAmps) / 100);
}

export async function storeRealtime(session: Session, data: Realtime): Promise<Handled> {
  const { serial, milliWh, minutes } = data;
  const connector = data.gun || 1;
  const gun = gunOf(session, connector);
  const isCharging = data.status === GUN_STATUS.charging && /[^0]/.test(serial);
  const nowMs = Date.now();
  const report = { connector, status: statusIn(data), faults: faultsIn(data) };
  // With no fault to raise or to clear, the status is stored with the reading and needs no commit of its own.
  const isPlain = isCharging && gun.isSound && !report.faults.length;

  if (isCharging) {
    const { isOver } = await session.port.chargeEvent({
      ref: { by: 'name', name: serial },
      connector,
      tag: null,
      atMs: nowMs,
      timedOnArrival: true,
      status: isPlain ? report.status : undefined,
      // The pile rounds its minutes down. Add one once there is energy, or that could seem too much for the time.
      estimatedStart: { atMs: nowMs - (minutes + (milliWh ? 1 : 0)) * MINUTE_MS, milliWh: 0 },
      readings: [{ atMs: nowMs, milliWh, powerW: powerWIn(session, data) }],
    });
    // A frame of a finished charge is one that the pile kept while offline. It has no time, and its status is stale.
    if (isOver) return {};
  }
  gun.charging = isCharging ? serial : undefined;
  gun.reportedAtMs = performance.now();

  const condition = JSON.stringify(report);
  const isNews = condition !== gun.condition;
  if (isNews && !isPlain) await session.port.status({ ...report, atMs: nowMs });
  gun.condition = condition;
  gun.isSound = !report.faults.length;
  return { isRoutine: isCharging && !isNews };
}
