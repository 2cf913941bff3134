import { DAY_MS, MINUTE_MS } from '../calendar/business-time';

const MAX_AGE_MS = 731 * DAY_MS;
const MAX_LEAD_MS = 10 * MINUTE_MS;
/** Two wrong times further apart than this did not come from one clock. */
const MAX_DURATION_MS = 60 * DAY_MS;

/** When a pile said that something happened (null if it did not say), and when we heard of it. */
export interface Stamp {
  reportedAtMs: number | null;
  arrivedAtMs: number;
}

export interface ChargeTimes {
  startMs: number;
  endMs: number | undefined;
  /** True when a time had to be replaced. */
  corrected: boolean;
  /** The time to use for a reading of this charge. */
  timeOf(reading: Stamp): number;
}

export function isBelievable({ reportedAtMs, arrivedAtMs }: Stamp): boolean {
  return reportedAtMs !== null && reportedAtMs >= arrivedAtMs - MAX_AGE_MS && reportedAtMs <= arrivedAtMs + MAX_LEAD_MS;
}

/** The pile's time when it is believable, or else the time of arrival. */
export function believedTime(stamp: Stamp): number {
  return isBelievable(stamp) ? (stamp.reportedAtMs as number) : stamp.arrivedAtMs;
}

/** Decides when a charge really ran. A clock that is wrong but ticking still tells how long it took. */
export function chargeTimes(start: Stamp, stop?: Stamp): ChargeTimes {
  const onStartClock = (stamp: Stamp): stamp is Stamp & { reportedAtMs: number } => {
    if (isBelievable(start) || isBelievable(stamp)) return false;
    if (start.reportedAtMs === null || stamp.reportedAtMs === null) return false;
    const sinceStartMs = stamp.reportedAtMs - start.reportedAtMs;
    return sinceStartMs >= 0 && sinceStartMs <= MAX_DURATION_MS;
  };
  // A message arrives after its event, so the smaller lag of start and stop is the best estimate of the clock's error.
  const lags = [start, stop ?? start].filter(onStartClock).map((end) => end.arrivedAtMs - end.reportedAtMs);
  const shiftMs = Math.min(...lags);
  const timeOf = (stamp: Stamp): number => (onStartClock(stamp) ? stamp.reportedAtMs + shiftMs : believedTime(stamp));

  const startMs = timeOf(start);
  if (!stop) return { startMs, endMs: undefined, corrected: !isBelievable(start), timeOf };

  const endMs = timeOf(stop);
  const corrected = !isBelievable(start) || !isBelievable(stop) || endMs < startMs;
  if (endMs >= startMs) return { startMs, endMs, corrected, timeOf };
  // The end is before the start. Use one time for both: the start if it is believable, or else the end.
  const keptMs = isBelievable(start) ? startMs : endMs;
  return { startMs: keptMs, endMs: keptMs, corrected, timeOf };
}
