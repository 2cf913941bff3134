import { MINUTE_MS } from '../../calendar/business-time';
import type { BodyOf } from '../../wire/ykc-fields';
import * as ykc from '../../wire/ykc-messages';
import type { Charge, ChargeEvent, Controls, Fault, StopReason } from '../uplink';

/** What a pile keeps until the simulator exits. */
export interface Memory {
  firmware: string;
  model: ykc.BillingModel | undefined;
  /** How far its clock is ahead of UTC. */
  offsetMs: number;
  isLocked: boolean;
  powerW: number;
  /** The serial that the server gave the charge that is about to begin. */
  nextSerial: string | undefined;
}

export const GUN = 1;
const VOLTS = 220;
const HALF_HOUR_MS = 30 * MINUTE_MS;

const FAULT_BITS: Record<Fault, number> = { leakage: 0x0020, overheating: 0x0004 };
const REASONS: Record<StopReason, number> = {
  remote: 0x40,
  unplugged: 0x41,
  switchedOff: 0x45,
  cardRefused: 0x6a,
  fault: 0x6f,
};

export function clockAt({ offsetMs }: Memory, atMs: number): string {
  return new Date(atMs + offsetMs).toISOString().slice(0, -1);
}

/** Sorts a charge's energy into the model's bands, and prices it as a pile does: cut to whole fen in each band. */
function tally({ model, offsetMs }: Memory, { startedAtMs, startWh, trail = [] }: Charge) {
  const energyWh = [0, 0, 0, 0];
  let last = { atMs: startedAtMs, meterWh: startWh };
  for (const reading of trail) {
    const whPerMs = (reading.meterWh - last.meterWh) / Math.max(reading.atMs - last.atMs, 1);
    while (last.meterWh < reading.meterWh) {
      const slot = Math.floor((last.atMs + offsetMs) / HALF_HOUR_MS);
      const atMs = Math.min((slot + 1) * HALF_HOUR_MS - offsetMs, reading.atMs);
      const meterWh = reading.meterWh - Math.round((reading.atMs - atMs) * whPerMs);
      const band = model?.slots[slot % model.slots.length] ?? ykc.YKC_BANDS.indexOf('flat');
      energyWh[band] = (energyWh[band] ?? 0) + meterWh - last.meterWh;
      last = { atMs, meterWh };
    }
    last = reading;
  }
  const bands = ykc.YKC_BANDS.map((band, index) => {
    const priceMilliFen = model ? model[band].priceMilliFen + model[band].serviceMilliFen : 0;
    const milliWh = (energyWh[index] ?? 0) * 1000;
    const amountMilliFen = Math.floor((milliWh * priceMilliFen) / 1e9) * 1000;
    return [band, { priceMilliFen, milliWh, withLossMilliWh: milliWh, amountMilliFen }] as const;
  });
  const milliWh = (last.meterWh - startWh) * 1000;
  const amountMilliFen = bands.reduce((sum, [, use]) => sum + use.amountMilliFen, 0);
  return { ...Object.fromEntries(bands), milliWh, withLossMilliWh: milliWh, amountMilliFen };
}

export function realtimeOf(pile: Controls, memory: Memory): Partial<BodyOf<typeof ykc.realtime>> {
  const [{ state, fault }, charge] = [pile.status(), pile.charge()];
  const common = { gun: GUN, holstered: 2, plugged: Number(state !== 'free' && !fault) };
  if (fault) return { ...common, status: ykc.GUN_STATUS.fault, faults: FAULT_BITS[fault] };
  if (!charge) return { ...common, status: ykc.GUN_STATUS.idle };
  return {
    ...common,
    ...tally(memory, charge),
    serial: charge.ref,
    status: ykc.GUN_STATUS.charging,
    deciVolts: VOLTS * 10,
    deciAmps: state === 'charging' ? (memory.powerW * 10) / VOLTS : 0,
    minutes: Math.floor((Date.now() - charge.startedAtMs) / MINUTE_MS),
  };
}

export function recordOf(memory: Memory, stop: Extract<ChargeEvent, { kind: 'stopped' }>): Partial<ykc.ChargeRecord> {
  const { charge, atMs, meterWh, reason } = stop;
  return {
    ...tally(memory, charge),
    serial: charge.ref,
    gun: GUN,
    start: clockAt(memory, charge.startedAtMs),
    end: clockAt(memory, atMs),
    recordedAt: clockAt(memory, atMs),
    startMilliWh: charge.startWh * 1000,
    endMilliWh: meterWh * 1000,
    startedBy: charge.tag ? ykc.STARTED_BY.card : ykc.STARTED_BY.app,
    card: charge.tag,
    stopReason: REASONS[reason],
  };
}
