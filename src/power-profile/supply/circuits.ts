import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { CELL_MS } from './limits';

/** A meter's reading is believed for this long. */
export const METER_FRESH_MS = 5 * MINUTE_MS;
/** A lease that counts on a reading runs out this long after it, which bounds the risk if the server dies. */
const METER_TRUST_MS = 30 * MINUTE_MS;

/** Planning for a meter's recent peaks, and not for each reading, spares the piles a write at every flicker. */
const PEAK_SPELL_MS = 10 * MINUTE_MS;

export interface Meter {
  /** The latest reading, by phase. */
  amps: number[];
  atMs: number;
  /** The highest readings of the present spell, and of the one before it. */
  peaks?: number[][];
}

export function meterAfter(before: Meter | undefined, amps: number[], atMs: number): Meter {
  const isNewSpell = Math.floor(atMs / PEAK_SPELL_MS) !== Math.floor((before?.atMs ?? 0) / PEAK_SPELL_MS);
  const [present = [], earlier = []] = before && atMs - before.atMs < METER_FRESH_MS ? (before.peaks ?? []) : [];
  const raised = amps.map((each, phase) => Math.max(each, present[phase] ?? 0));
  return { amps, atMs, peaks: isNewSpell ? [amps, present] : [raised, earlier] };
}

/** One node of a supply's tree: a transformer, a cabinet or a circuit. */
export interface Circuit {
  id: number;
  parentId: number | null;
  /** Per phase, as are all amps here. */
  maxAmps: number;
  /** Other load, for each hour of the day. */
  reserve: number[];
  meter: Meter | undefined;
  caps: { fromMs: number; toMs: number; amps: number }[];
}

export interface Wired {
  circuitId: number;
  /** 0 to 2. Null is a three-phase pile, or one whose phase is not known. */
  phase: number | null;
}

/** A line is one phase of one circuit, numbered by the circuit's place in the list. Gives those that carry a pile's current. */
export function linesOf(circuits: Circuit[], { circuitId, phase }: Wired): number[] {
  const lines: number[] = [];
  for (let id: number | null = circuitId; id !== null; ) {
    const index = circuits.findIndex((circuit) => circuit.id === id);
    for (const each of phase === null ? [0, 1, 2] : [phase]) lines.push(index * 3 + each);
    id = circuits[index]?.parentId ?? null;
  }
  return lines;
}

export interface Clock {
  nowMs: number;
  /** How far business time is ahead of UTC. */
  offsetMs: number;
}

/** The reserve, or else a meter's recent peaks and then its latest reading. */
export function otherLoadsAt(
  { reserve, meter }: Circuit,
  phase: number,
  atMs: number,
  { nowMs, offsetMs }: Clock,
): number[] {
  const isMetered = meter && nowMs - meter.atMs < METER_FRESH_MS && atMs + CELL_MS <= meter.atMs + METER_TRUST_MS;
  if (isMetered) return [...(meter.peaks ?? []), meter.amps].map((amps) => amps[phase] ?? 0);
  return [reserve[Math.floor((atMs + offsetMs) / HOUR_MS) % 24] ?? 0];
}

/** What the piles may draw together on one phase, throughout the cell that begins at `atMs`. */
export function roomAt(circuit: Circuit, phase: number, atMs: number, clock: Clock): number {
  let amps = circuit.maxAmps - Math.max(...otherLoadsAt(circuit, phase, atMs, clock));
  for (const cap of circuit.caps)
    if (cap.fromMs < atMs + CELL_MS && cap.toMs > Math.max(atMs, clock.nowMs)) amps = Math.min(amps, cap.amps);
  return Math.max(0, Math.floor(amps));
}

/** What they may draw at any hour, which is all that a fallback can count on. */
export function lastingRoomOf({ maxAmps, reserve }: Circuit): number {
  return Math.max(0, maxAmps - Math.max(0, ...reserve));
}

/** The phase on which one more single-phase pile leaves the fullest line that it loads least full. */
export function bestPhase(circuits: Circuit[], piles: (Wired & { maxAmps: number })[], circuitId: number): number {
  const rated = new Array<number>(circuits.length * 3).fill(0);
  for (const pile of piles) for (const line of linesOf(circuits, pile)) rated[line] = (rated[line] ?? 0) + pile.maxAmps;
  const fullness = [0, 1, 2].map((phase) => {
    const shares = linesOf(circuits, { circuitId, phase }).map(
      (line) => (rated[line] ?? 0) / (lastingRoomOf(circuits[Math.floor(line / 3)] as Circuit) || 1),
    );
    // The other lines settle a tie.
    return Math.max(...shares) * 1000 + shares.reduce((sum, share) => sum + share);
  });
  return fullness.indexOf(Math.min(...fullness));
}
