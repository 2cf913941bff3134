import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { MIN_AMPS, VOLTS } from '../amps';
import type { Want } from './cars';
import type { Decision, Seat } from './site';

/** A car that is charging keeps its place against one that is up to this much more urgent, because pauses are bad for cars. */
const INCUMBENT_MS = HOUR_MS;
/** Once it is let in, it keeps what it got for this long, unless another is far more urgent. */
const SHORTEST_TURN_MS = 15 * MINUTE_MS;
const FAR_MORE_URGENT_MS = 4 * HOUR_MS;
/** A limit is not written again for less. */
const WORTH_AMPS = 3;
const ESTIMATE_STEP_MS = 15 * MINUTE_MS;
const ESTIMATE_STEPS = (48 * HOUR_MS) / ESTIMATE_STEP_MS;

export type Waiter = Seat & { want: Want };

/** The cars that want power, the most urgent first. */
export function queueOf(seats: Seat[]): Waiter[] {
  const rankOf = ({ want, memory: { toldAmps } }: Waiter): number =>
    want.laxityMs - (toldAmps > MIN_AMPS ? (INCUMBENT_MS * toldAmps) / Math.max(toldAmps, want.amps) : 0);
  return seats.filter((seat): seat is Waiter => !!seat.want?.amps).sort((a, b) => rankOf(a) - rankOf(b) || a.id - b.id);
}

/** Each in turn gets what it wants, or what is left if that is enough to charge on. `room` is by line, and is used up. */
export function shareOut(queue: Waiter[], room: number[], nowMs: number): Map<Seat, number> {
  const shares = new Map<Seat, number>();
  function raise(seat: Waiter, wanted: number): void {
    const { lines, guns, memory } = seat;
    const had = shares.get(seat) ?? 0;
    const most = Math.min(wanted, ...lines.map((line) => had + Math.floor((room[line] ?? 0) / guns)));
    if (most < MIN_AMPS) return;
    const isTrifle = memory.toldAmps >= MIN_AMPS && most > memory.toldAmps && most - memory.toldAmps < WORTH_AMPS;
    const amps = isTrifle ? memory.toldAmps : most;
    for (const line of lines) room[line] = (room[line] ?? 0) - (amps - had) * guns;
    shares.set(seat, amps);
  }
  const steered = queue.filter(({ isSteered }) => isSteered);
  const leastLaxityMs = Math.min(...steered.map(({ want }) => want.laxityMs));
  for (const seat of steered) {
    const { want, memory, charge } = seat;
    const isNew =
      nowMs - memory.raisedAtMs < SHORTEST_TURN_MS && memory.raisedAtMs > (charge?.startedAtMs ?? 0) + MINUTE_MS;
    if (isNew && memory.toldAmps > MIN_AMPS && want.laxityMs - leastLaxityMs < FAR_MORE_URGENT_MS)
      raise(seat, Math.min(want.amps, memory.toldAmps));
  }
  for (const seat of steered) raise(seat, seat.want.amps);
  return shares;
}

/** Piles that take no limit can only be started later. Gives those for which there is no room yet. */
export function heldStarts(seats: Seat[], room: number[]): Set<Seat> {
  const held = new Set<Seat>();
  for (const seat of [
    ...seats.filter(({ isFixed, charge }) => isFixed && charge),
    // A start that was allowed may be on its way, so it keeps its room.
    ...seats.filter(({ awaitsStart, mayStart }) => awaitsStart && mayStart),
    ...seats.filter(({ awaitsStart, mayStart }) => awaitsStart && !mayStart),
  ]) {
    if (seat.awaitsStart && seat.lines.some((line) => (room[line] ?? 0) < seat.maxAmps)) held.add(seat);
    else for (const line of seat.lines) room[line] = (room[line] ?? 0) - seat.maxAmps * seat.guns;
  }
  return held;
}

/** The steps that it takes to pass so many ampere hours. */
function stepsFor(ampHours: number, ampsIn: (step: number) => number): number {
  let [step, left] = [0, ampHours];
  for (; left > 0 && step <= ESTIMATE_STEPS; step++)
    left -= ampsIn(step) < MIN_AMPS ? 0 : (ampsIn(step) * ESTIMATE_STEP_MS) / HOUR_MS;
  return step;
}

/**
 * When each car that is held back should be done, if those before it on its lines take what they are expected to.
 * Null if that is too far off, or after its hours end.
 */
export function readyTimes(
  queue: Waiter[],
  isHeldBack: (seat: Seat) => boolean,
  roomAt: (line: number, atMs: number) => number,
  nowMs: number,
): Map<Seat, number | null> {
  const [aheadAh, rooms]: [number[], number[][]] = [[], []];
  function roomIn(line: number, step: number): number {
    rooms[line] ??= [];
    rooms[line][step] ??= roomAt(line, nowMs + step * ESTIMATE_STEP_MS);
    return rooms[line][step];
  }
  const times = new Map<Seat, number | null>();
  for (const seat of queue) {
    const { want, lines } = seat;
    const ownAh = want.leftWh / VOLTS / seat.phases;
    for (const line of lines) aheadAh[line] = (aheadAh[line] ?? 0) + ownAh;
    if (!seat.isSteered || !isHeldBack(seat)) continue;
    const steps = Math.max(
      stepsFor(ownAh, (step) => Math.min(want.amps, ...lines.map((line) => roomIn(line, step)))),
      ...lines.map((line) => stepsFor(aheadAh[line] ?? 0, (step) => roomIn(line, step))),
    );
    const atMs = (Math.round(nowMs / ESTIMATE_STEP_MS) + steps) * ESTIMATE_STEP_MS;
    times.set(seat, steps <= ESTIMATE_STEPS && atMs <= want.stopsAtMs ? atMs : null);
  }
  return times;
}

/** `amps` is what it has, or is about to get. */
export function stateOf({ want, isFixed, memory }: Seat, amps: number): Decision['state'] {
  if (!want) return 'idle';
  if (memory.isUnruly) return 'charging';
  if (want.isHeld && !isFixed) return 'held';
  if (!want.amps && !isFixed) return 'resting';
  if (!amps) return 'queued';
  return amps + WORTH_AMPS <= want.amps ? 'slowed' : 'charging';
}
