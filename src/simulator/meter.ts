import { HOUR_MS } from '../calendar/business-time';
import { carClockAt, fullAtMs, limitAt, type Pace, type Schedule } from './pace';
import type { Charge } from './uplink';
import { type Draw, drawAfter, type Visit } from './visit';

/** A charge that is under way, and the last reading taken of it. */
export interface Running {
  charge: Charge;
  visit: Visit;
  pace: Pace;
  readAtMs: number;
  readWh: number;
}

export interface MeterReading {
  atMs: number;
  meterWh: number;
  powerW: number;
}

/** The meter counts whole Wh, so readings closer together than this would suggest more power than there was. */
const MIN_STEP_WH = 5;

function minStepMs({ powerW }: Visit): number {
  return Math.ceil((MIN_STEP_WH / powerW) * HOUR_MS);
}

export function beginRunning(visit: Visit, atMs: number, meterWh: number, schedule?: Schedule): Running {
  const charge = { tag: visit.tag, startedAtMs: atMs, startWh: meterWh };
  return { charge, visit, pace: { schedule, sinceMs: atMs, carMs: 0 }, readAtMs: atMs, readWh: meterWh };
}

/** From `atMs` on, the charge follows this schedule, or none. */
export function switchSchedule(running: Running, schedule: Schedule | undefined, atMs: number): void {
  const { visit, pace } = running;
  running.pace = { schedule, sinceMs: Math.max(atMs, pace.sinceMs), carMs: carClockAt(visit, pace, atMs) };
}

/**
 * Resumes a charge of an earlier run from its last reading. If a schedule held it back, its meter would otherwise jump.
 */
export function resumeFromReading(running: Running): void {
  const { charge, visit, readAtMs, readWh } = running;
  const takenWh = readWh - charge.startWh;
  if (takenWh + MIN_STEP_WH >= drawAt(running, readAtMs).energyWh) return;
  const carMs = (visit.waitMs ?? 0) + (takenWh / visit.powerW) * HOUR_MS;
  running.pace = { schedule: undefined, sinceMs: readAtMs, carMs };
}

export function drawAt({ visit, pace }: Running, atMs: number): Draw {
  const { energyWh, powerW } = drawAfter(visit, carClockAt(visit, pace, atMs));
  return { energyWh, powerW: Math.round(powerW * Math.min(1, limitAt(pace.schedule, atMs).limitW / visit.powerW)) };
}

export function endOf({ charge, visit, pace }: Running): number {
  return visit.stayMs === undefined ? fullAtMs(visit, pace) : charge.startedAtMs + visit.stayMs;
}

/**
 * The first reading shows the power at once. The others follow the clock, so that they fall on the edges of
 * price bands. Infinity when only the stop is left.
 */
export function nextReadingMs(running: Running, sampleMs: number): number {
  const stepMs = minStepMs(running.visit);
  const earliestMs = running.readAtMs + stepMs;
  const isFirst = running.readAtMs === running.charge.startedAtMs;
  const dueMs = isFirst ? earliestMs : Math.ceil(earliestMs / sampleMs) * sampleMs;
  return dueMs <= endOf(running) - stepMs ? dueMs : Number.POSITIVE_INFINITY;
}

/** Takes every reading that is due by `untilMs`, and moves `running` on past them. */
export function takeReadings(running: Running, sampleMs: number, untilMs: number): MeterReading[] {
  const readings: MeterReading[] = [];
  for (let atMs = nextReadingMs(running, sampleMs); atMs <= untilMs; atMs = nextReadingMs(running, sampleMs)) {
    const { energyWh, powerW } = drawAt(running, atMs);
    running.readAtMs = atMs;
    running.readWh = Math.max(running.readWh, running.charge.startWh + energyWh);
    readings.push({ atMs, meterWh: running.readWh, powerW });
  }
  return readings;
}

export function stopReadingWh(running: Running, atMs: number): number {
  const { charge, visit, readAtMs, readWh } = running;
  const gainedWh = Math.max(0, charge.startWh + drawAt(running, atMs).energyWh - readWh);
  if (atMs - readAtMs >= minStepMs(visit)) return readWh + gainedWh;
  // Right after a reading, a Wh that was all but complete must not look like a burst of power.
  return readWh + Math.min(gainedWh, Math.floor((visit.powerW * Math.max(0, atMs - readAtMs)) / HOUR_MS));
}
