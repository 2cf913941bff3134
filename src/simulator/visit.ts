import { HOUR_MS } from '../calendar/business-time';

/** One car's stay at a pile, from plugging in to driving off. */
export interface Visit {
  /** The card shown. Without one, the charge starts on plugging in. */
  tag?: string | undefined;
  /** What fills the battery. */
  needWh: number;
  /** The lower of the pile's and the car's limits. */
  powerW: number;
  /** How long the car's own timer holds the charge back. */
  waitMs?: number | undefined;
  /** How long it stays plugged in. By default, until it is full. */
  stayMs?: number | undefined;
}

export interface Draw {
  /** Whole Wh since plugging in, as a meter counts them. */
  energyWh: number;
  powerW: number;
}

/** Over the last part of a charge the battery takes less and less, down to a fifth of the power. */
const TAPER_FRACTION = 0.08;
const FINAL_POWER_FRACTION = 0.2;

function phasesOf({ needWh, powerW }: Visit): { steadyMs: number; taperMs: number } {
  const atFullPowerMs = (needWh / powerW) * HOUR_MS;
  return {
    steadyMs: atFullPowerMs * (1 - TAPER_FRACTION),
    taperMs: (atFullPowerMs * TAPER_FRACTION * 2) / (1 + FINAL_POWER_FRACTION),
  };
}

export function fullAfterMs(visit: Visit): number {
  const { steadyMs, taperMs } = phasesOf(visit);
  return Math.ceil((visit.waitMs ?? 0) + steadyMs + taperMs);
}

/** What the car has taken, and is taking, this long after it was plugged in. */
export function drawAfter(visit: Visit, elapsedMs: number): Draw {
  const drawingMs = elapsedMs - (visit.waitMs ?? 0);
  if (drawingMs < 0) return { energyWh: 0, powerW: 0 };
  if (elapsedMs >= fullAfterMs(visit)) return { energyWh: visit.needWh, powerW: 0 };

  const { steadyMs, taperMs } = phasesOf(visit);
  const taperingMs = Math.max(0, drawingMs - steadyMs);
  const powerFraction = 1 - ((1 - FINAL_POWER_FRACTION) * taperingMs) / taperMs;
  const atFullPowerMs = Math.min(drawingMs, steadyMs) + (taperingMs * (1 + powerFraction)) / 2;
  return {
    energyWh: Math.floor((visit.powerW * atFullPowerMs) / HOUR_MS),
    powerW: Math.round(visit.powerW * powerFraction),
  };
}
