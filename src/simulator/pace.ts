import { fullAfterMs, type Visit } from './visit';

/** A limit on power that repeats every `periodMs`. Its steps ascend, and the first is at 0. */
export interface Schedule {
  startMs: number;
  periodMs: number;
  steps: { afterMs: number; limitW: number }[];
}

export interface Lease {
  id: number;
  schedule: Schedule;
  untilMs: number;
}

/**
 * How far a car has got under a schedule. A limit slows the car's own clock: at half power it runs at half speed,
 * and it stands still while the pile allows nothing.
 */
export interface Pace {
  schedule: Schedule | undefined;
  /** At this instant the car's clock showed `carMs` since plugging in. */
  sinceMs: number;
  carMs: number;
}

/** A car that is not full after this many steps of its schedule is taken never to fill. */
const MAX_STEPS = 1000;

/** The limit at an instant, and when it may next change. */
export function limitAt(schedule: Schedule | undefined, atMs: number): { limitW: number; untilMs: number } {
  if (!schedule) return { limitW: Number.POSITIVE_INFINITY, untilMs: Number.POSITIVE_INFINITY };
  const { startMs, periodMs, steps } = schedule;
  const intoMs = (((atMs - startMs) % periodMs) + periodMs) % periodMs;
  const index = steps.findLastIndex(({ afterMs }) => afterMs <= intoMs);
  return { limitW: steps[index]?.limitW ?? 0, untilMs: atMs - intoMs + (steps[index + 1]?.afterMs ?? periodMs) };
}

/** Advances real time and the car's clock together, until either reaches its goal. */
function run(visit: Visit, pace: Pace, goal: { atMs: number; carMs: number }): { atMs: number; carMs: number } {
  let { sinceMs: atMs, carMs } = pace;
  for (let step = 0; step < MAX_STEPS && atMs < goal.atMs && carMs < goal.carMs; step++) {
    // A car's own timer runs whatever the pile allows.
    const timerMs = (visit.waitMs ?? 0) - carMs;
    const { limitW, untilMs } =
      timerMs > 0 ? { limitW: visit.powerW, untilMs: atMs + timerMs } : limitAt(pace.schedule, atMs);
    const speed = Math.min(1, limitW / visit.powerW);
    const lengthMs = Math.min(untilMs - atMs, goal.atMs - atMs, Math.ceil((goal.carMs - carMs) / speed));
    atMs += lengthMs;
    carMs += lengthMs * speed;
  }
  return { atMs, carMs };
}

export function carClockAt(visit: Visit, pace: Pace, atMs: number): number {
  return run(visit, pace, { atMs, carMs: Number.POSITIVE_INFINITY }).carMs;
}

export function fullAtMs(visit: Visit, pace: Pace): number {
  const { atMs, carMs } = run(visit, pace, { atMs: Number.POSITIVE_INFINITY, carMs: fullAfterMs(visit) });
  return carMs >= fullAfterMs(visit) ? atMs : Number.POSITIVE_INFINITY;
}
