import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { MIN_AMPS, VOLTS } from '../amps';
import { type PowerProfile, stepAt } from '../profile';

// What a car wants, and how badly, going by its owner's plan, its pile's past and what it is drawing.

/** A car and its meter get this long to follow a new limit. */
const SETTLE_MS = 2 * MINUTE_MS;
/** A pile gets this long to come down to a lower limit. */
const OBEY_MS = MINUTE_MS;
/** A car that has taken nothing may be waiting on its own timer, and is offered power again after this. */
const RETRY_MS = 30 * MINUTE_MS;
const BEGUN_WH = 500;
const IDLE_AMPS = 1;
/** A plan with less slack than this may charge outside its cheap hours. */
const TIGHT_MS = 30 * MINUTE_MS;
const SOON_MS = 4 * HOUR_MS;
const USUAL_NEED_WH = 20_000;

export interface Stay {
  fromMs: number;
  toMs: number;
  energyWh: number;
}

export interface Charge {
  id: number;
  startedAtMs: number;
  energyWh: number;
  /** Null when it is not known. */
  powerW: number | null;
  readAtMs: number;
  /** It has stopped drawing with nothing holding it back, since its pile has yet to take a limit. */
  wasFull?: boolean;
  /** By "charge now". */
  isFreed: boolean;
  /** From its owner's plan. */
  goal: { energyWh: number; readyAtMs: number } | undefined;
  /** The pile's earlier stays. */
  past: Stay[];
}

/** A limit that no longer holds, but that a reading may still show. */
interface PastLimit {
  amps: number;
  endedAtMs: number;
  /** The first reading after the pile had to obey. It is the last that is excused, because it may be a mean since the one before. */
  lastReadAtMs?: number;
}

/** What the planner remembers of a pile between rounds. */
export interface Memory {
  chargeId: number | null;
  toldAmps: number;
  raisedAtMs: number;
  pastLimits: PastLimit[];
  /** The supply has made this charge wait, or slowed it. */
  wasHeldBack: boolean;
  /** Since when the car has taken nothing although it could. */
  restingSinceMs: number | null;
  /** It draws more than it was allowed. */
  isUnruly: boolean;
}

export const NO_MEMORY: Memory = {
  chargeId: null,
  toldAmps: 0,
  raisedAtMs: 0,
  pastLimits: [],
  wasHeldBack: false,
  restingSinceMs: null,
  isUnruly: false,
};

export interface Socket {
  maxAmps: number;
  phases: number;
  hours: PowerProfile | undefined;
}

/** A car on a three-phase pile may use one phase only. Where that could be so, it is assumed. */
export function drawnAmps(powerW: number, { phases }: Pick<Socket, 'phases'>, toldAmps: number): number {
  return powerW / VOLTS > toldAmps * 1.1 ? powerW / VOLTS / phases : powerW / VOLTS;
}

function stillShowing(pastLimits: PastLimit[], readAtMs: number): PastLimit[] {
  return pastLimits
    .filter(({ lastReadAtMs = readAtMs }) => readAtMs <= lastReadAtMs)
    .map((past) => (readAtMs >= past.endedAtMs + OBEY_MS ? { ...past, lastReadAtMs: readAtMs } : past));
}

export function remember(
  before: Memory,
  socket: Socket,
  charge: Charge | undefined,
  toldAmps: number,
  nowMs: number,
): Memory {
  if (!charge) return NO_MEMORY;
  // What a new charge was allowed as it began is not known.
  const first = { chargeId: charge.id, raisedAtMs: nowMs, pastLimits: [{ amps: socket.maxAmps, endedAtMs: nowMs }] };
  const memory = before.chargeId === charge.id ? { ...before } : { ...NO_MEMORY, ...first };
  if (charge.wasFull) memory.restingSinceMs ??= nowMs;
  const ended = { amps: memory.toldAmps, endedAtMs: nowMs };
  if (toldAmps > ended.amps) memory.raisedAtMs = nowMs;
  if (toldAmps < ended.amps) memory.pastLimits = [...memory.pastLimits.filter(({ amps }) => amps > ended.amps), ended];
  memory.toldAmps = toldAmps;
  memory.pastLimits = stillShowing(memory.pastLimits, charge.readAtMs);
  if (charge.energyWh < BEGUN_WH && nowMs - (memory.restingSinceMs ?? nowMs) >= RETRY_MS)
    return { ...memory, restingSinceMs: null, raisedAtMs: nowMs };
  if (charge.powerW === null) return memory;
  const amps = drawnAmps(charge.powerW, socket, toldAmps);
  const excusedAmps = memory.isUnruly ? toldAmps : Math.max(toldAmps, ...memory.pastLimits.map((past) => past.amps));
  memory.isUnruly = amps > excusedAmps * 1.15 + 2;
  if (amps >= IDLE_AMPS) memory.restingSinceMs = null;
  else if (toldAmps > 0 && charge.readAtMs - memory.raisedAtMs >= SETTLE_MS) memory.restingSinceMs ??= nowMs;
  return memory;
}

/** By the stays that lasted at least as long as this one has, above all those that began at a like hour. */
function chanceOfLeavingSoon({ past, startedAtMs }: Charge, nowMs: number): number {
  let [leaving, all] = [0.15, 0.5];
  for (const { fromMs, toMs } of past) {
    if (toMs - fromMs <= nowMs - startedAtMs) continue;
    const apartMs = Math.abs(startedAtMs - fromMs) % DAY_MS;
    const weight = Math.min(apartMs, DAY_MS - apartMs) <= 2 * HOUR_MS ? 1 : 0.1;
    all += weight;
    if (toMs - fromMs <= nowMs - startedAtMs + SOON_MS) leaving += weight;
  }
  return leaving / all;
}

export interface Want {
  amps: number;
  /** The less, the sooner it is served. With a plan it is the time to spare. */
  laxityMs: number;
  /** By its plan, or else a guess. */
  leftWh: number;
  /** Its schedule allows nothing now. */
  isHeld: boolean;
  /** When its schedule next changes. */
  closesAtMs: number;
  /** After this it gets nothing more for now, because its hours end. */
  stopsAtMs: number;
  /** What its pile and schedule allow. */
  mostAmps: number;
}

function nextClosingMs(hours: PowerProfile, nowMs: number): number {
  for (let atMs = nowMs; atMs < nowMs + 2 * DAY_MS; ) {
    const { limitW, untilMs } = stepAt(hours, atMs);
    if (limitW === 0) return atMs;
    atMs = untilMs;
  }
  return Number.POSITIVE_INFINITY;
}

export function wantOf(socket: Socket, charge: Charge, memory: Memory, nowMs: number): Want {
  const { maxAmps, phases, hours } = socket;
  const { goal, isFreed, energyWh, powerW, past } = charge;
  const msFor = (wh: number): number => (wh / (maxAmps * VOLTS * phases)) * HOUR_MS;
  const isPlanned = goal && energyWh < goal.energyWh;
  const usualWh = past.map((stay) => stay.energyWh).sort((a, b) => a - b)[past.length >> 1] ?? USUAL_NEED_WH;
  const leftWh = isPlanned ? goal.energyWh - energyWh : Math.max(usualWh - energyWh, usualWh / 10);
  // Without a plan, what a car has had counts against it and what it has waited for it, so that nobody starves.
  const guessMs =
    (1 - chanceOfLeavingSoon(charge, nowMs)) * 16 * HOUR_MS + msFor(energyWh) / 2 - (nowMs - charge.startedAtMs) / 10;
  const stopsAtMs = hours && !isFreed && !isPlanned ? nextClosingMs(hours, nowMs) : Number.POSITIVE_INFINITY;
  const laxityMs = isPlanned
    ? goal.readyAtMs - nowMs - msFor(leftWh)
    : Math.max(TIGHT_MS, Math.min(guessMs, stopsAtMs - nowMs - msFor(leftWh)));
  const step = hours && !isFreed ? stepAt(hours, nowMs) : { limitW: null, untilMs: Number.POSITIVE_INFINITY };
  // What the supply kept from a car is made up after its time, if it is still there.
  const isOverdue =
    step.limitW === 0 && !!isPlanned && laxityMs < TIGHT_MS && (nowMs < goal.readyAtMs || memory.wasHeldBack);
  const limitW = isOverdue ? (hours?.steps.find((each) => each.limitW !== 0)?.limitW ?? null) : step.limitW;
  const mostAmps =
    limitW === null ? maxAmps : limitW && Math.min(maxAmps, Math.max(MIN_AMPS, Math.floor(limitW / VOLTS / phases)));
  const drawn =
    powerW !== null && charge.readAtMs - memory.raisedAtMs >= SETTLE_MS
      ? drawnAmps(powerW, socket, memory.toldAmps)
      : undefined;
  // A car that takes less than it may gives the rest back, but keeps enough above its draw to show when it wants more.
  const takes =
    drawn !== undefined && drawn < memory.toldAmps * 0.87
      ? Math.min(memory.toldAmps, Math.max(MIN_AMPS, Math.ceil(drawn / 0.8)))
      : maxAmps;
  return {
    leftWh,
    stopsAtMs,
    mostAmps,
    amps: memory.restingSinceMs === null ? Math.min(mostAmps, takes) : 0,
    laxityMs: isFreed ? Math.min(laxityMs, HOUR_MS) : laxityMs,
    isHeld: limitW === 0,
    closesAtMs: isOverdue ? Number.POSITIVE_INFINITY : step.untilMs,
  };
}
