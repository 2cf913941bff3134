/** China's supply, which turns watts into amps. */
export const VOLTS = 220;
/** No car charges on less. */
export const MIN_AMPS = 6;

/** 32 A on one phase. A pile rated above this is taken to have three. */
const MAX_SINGLE_PHASE_W = 7700;
const USUAL_RATINGS_A = [10, 13, 16, 20, 25, 32, 40, 50, 63, 80];

export const phasesOf = (ratedW: number): number => (ratedW > MAX_SINGLE_PHASE_W ? 3 : 1);

/** A "7 kW" pile is a 32 A one, whatever the voltage. Full power must not come out as 31 A. */
export function fullAmpsOf(ratedW: number): number {
  const perPhaseW = ratedW / phasesOf(ratedW);
  return USUAL_RATINGS_A.find((amps) => amps >= perPhaseW / 240) ?? Math.ceil(perPhaseW / VOLTS);
}
