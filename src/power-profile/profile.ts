import { Temporal } from 'temporal-polyfill';
import { addDays, DAY_MS, dayOf } from '../calendar/business-time';
import { MINUTES_PER_DAY } from '../calendar/time-of-day';
import type { Window } from '../calendar/windows';
import { EVERY_DAY, MINUTES_PER_WEEK, weekStretches } from '../calendar/windows';

/** A limit on power that repeats. The first step is at 0, and a limit of null is the pile's full power. */
export interface PowerProfile {
  /** A past midnight in business time; for a weekly profile, a Monday's. */
  startMs: number;
  repeats: 'daily' | 'weekly';
  steps: { afterSeconds: number; limitW: number | null }[];
}

/** Allows `limitW` inside the windows and nothing outside, by the clock as it is set at `nowMs`. */
export function profileFor(windows: Window[], limitW: number | null, zone: string, nowMs: number): PowerProfile {
  const stretches = weekStretches(windows);
  const isOpen = (minute: number): boolean =>
    stretches.some(([from, to]) => from <= minute % MINUTES_PER_WEEK && minute % MINUTES_PER_WEEK < to);
  const edges = [...new Set([0, ...stretches.flat()])].sort((a, b) => a - b);
  // More piles take a daily profile than a weekly one, and it needs a seventh of the steps.
  const isDaily = edges.every((edge) =>
    EVERY_DAY.every((days) => isOpen(edge + days * MINUTES_PER_DAY) === isOpen(edge)),
  );
  const steps = edges
    .filter((edge) => edge < (isDaily ? MINUTES_PER_DAY : MINUTES_PER_WEEK))
    .filter((edge) => edge === 0 || isOpen(edge) !== isOpen(edge - 1))
    .map((edge) => ({ afterSeconds: edge * 60, limitW: isOpen(edge) ? limitW : 0 }));

  const today = dayOf(nowMs, zone);
  const firstDay = isDaily ? today : addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
  // A pile repeats a fixed length of time, so its midnight must be reckoned with today's offset, not that day's.
  // Start one day or week earlier, or a pile whose clock runs slow would think that the profile has not begun.
  const startMs = Date.parse(firstDay) - offsetAt(nowMs, zone) - (isDaily ? 1 : 7) * DAY_MS;
  return { startMs, repeats: isDaily ? 'daily' : 'weekly', steps };
}

/** How far the zone's clock is ahead of UTC. */
export function offsetAt(atMs: number, zone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;
}

/** A text that is the same for two profiles that limit a pile alike, whichever day each was made on. */
export function fingerprintOf({ startMs, steps }: PowerProfile, ratedW: number): string {
  return [startMs % DAY_MS, ...steps.map(({ afterSeconds, limitW }) => `${afterSeconds}:${limitW ?? ratedW}`)].join(
    ' ',
  );
}

/** A profile's steps in the cycle that an instant falls in, and in those before and after it. */
function turnsAround(
  { startMs, repeats, steps }: PowerProfile,
  nowMs: number,
): { atMs: number; limitW: number | null }[] {
  const cycleMs = (repeats === 'daily' ? 1 : 7) * DAY_MS;
  const cycleStartMs = nowMs - ((nowMs - startMs) % cycleMs);
  return [-cycleMs, 0, cycleMs].flatMap((offsetMs) =>
    steps.map(({ afterSeconds, limitW }) => ({ atMs: cycleStartMs + offsetMs + afterSeconds * 1000, limitW })),
  );
}

/** When a profile next allows power, or undefined if it does now. */
export function nextOpeningMs(profile: PowerProfile, nowMs: number): number | undefined {
  const turns = turnsAround(profile, nowMs);
  if (turns.findLast(({ atMs }) => atMs <= nowMs)?.limitW !== 0) return undefined;
  return turns.find(({ atMs, limitW }) => atMs > nowMs && limitW !== 0)?.atMs;
}

/** Since when a profile has allowed power, or undefined if it does not now. One that always does began with its cycle. */
export function openSinceMs(profile: PowerProfile, nowMs: number): number | undefined {
  const past = turnsAround(profile, nowMs).filter(({ atMs }) => atMs <= nowMs);
  const lastClosed = past.findLastIndex(({ limitW }) => limitW === 0);
  return (lastClosed < 0 ? past.at(-1) : past[lastClosed + 1])?.atMs;
}

/** What a profile allows at an instant, and until when. */
export function stepAt(profile: PowerProfile, atMs: number): { limitW: number | null; untilMs: number } {
  const turns = turnsAround(profile, atMs);
  const limitW = turns.findLast((turn) => turn.atMs <= atMs)?.limitW ?? null;
  return {
    limitW,
    untilMs: turns.find((turn) => turn.atMs > atMs && turn.limitW !== limitW)?.atMs ?? Number.POSITIVE_INFINITY,
  };
}
