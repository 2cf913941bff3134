import { DAY_MS, MINUTE_MS } from '../../../../calendar/business-time';
import type { Row } from '../../../platform/db/database';
import { MAX_IMPORTED_DURATION_MS } from '../pricing/figures';

// Compares an imported charge with the other charges of its pile. It is pure.

/** What two accounts of a charge are compared by. */
export interface ChargeSpan {
  startMs: number;
  /** Null while the pile has not ended it, or when the other platform has no end for it. */
  endMs: number | null;
  energyWh: number;
  connector: number;
  imported: boolean;
}

export const OVERLAP_FLAGS = ['mayBeDuplicate', 'overlapsAnother'] as const;
export type OverlapFlag = (typeof OVERLAP_FLAGS)[number];

/** Files often give times to the minute, so closer times than this are the same time. */
export const SAME_TIME_MS = MINUTE_MS;
/** How long an open order is taken to hold its connector. One whose stop was lost must not cast doubt for months. */
const OPEN_ORDER_MS = DAY_MS;

/** An imported order counts as its file gave it, whatever an operator has made of it since. */
export function spanOf(order: Row<'orders'>): ChargeSpan {
  const imported = !!order.imported;
  return {
    startMs: order.startedAtMs,
    endMs: imported ? order.stopReportedAtMs : order.endedAtMs,
    energyWh: imported ? (order.stopMilliWh ?? 0) / 1000 : order.energyWh,
    connector: order.connector,
    imported,
  };
}

/** Until when a charge held its connector. An imported one whose end is no use is only its start. */
export function heldUntilMs({ startMs, endMs, imported }: ChargeSpan): number {
  if (endMs === null) return imported ? startMs : startMs + OPEN_ORDER_MS;
  return endMs < startMs || endMs - startMs > MAX_IMPORTED_DURATION_MS ? startMs : endMs;
}

export function isSameTime(aMs: number | null, bMs: number | null): boolean {
  return aMs === null || bMs === null ? aMs === bMs : Math.abs(aMs - bMs) < SAME_TIME_MS;
}

/** Files round energy to a tenth of a kWh, and two platforms may read a meter at slightly different moments. */
export function isSameEnergy(aWh: number, bWh: number): boolean {
  return Math.abs(aWh - bWh) <= Math.max(100, Math.max(aWh, bWh) / 100);
}

/** Whether two charges differ by no more than rounding. Connectors are left to the caller. */
export function isSameCharge(a: ChargeSpan, b: ChargeSpan): boolean {
  return isSameTime(a.startMs, b.startMs) && isSameTime(a.endMs, b.endMs) && isSameEnergy(a.energyWh, b.energyWh);
}

function sharedMs(a: ChargeSpan, b: ChargeSpan): number {
  return Math.min(heldUntilMs(a), heldUntilMs(b)) - Math.max(a.startMs, b.startMs);
}

/** Whether two charges could be one that was timed by two clocks: mostly at once, with energies within a tenth. */
export function looksAlike(a: ChargeSpan, b: ChargeSpan): boolean {
  const longerMs = Math.max(heldUntilMs(a) - a.startMs, heldUntilMs(b) - b.startMs);
  return sharedMs(a, b) * 2 > longerMs && Math.abs(a.energyWh - b.energyWh) * 10 <= Math.max(a.energyWh, b.energyWh);
}

/**
 * The flag for two charges on one connector, if they overlap. Another platform's history may put a household's two
 * cars under one pile, so imported charges that are plainly different are still billed.
 */
export function overlapOf(a: ChargeSpan, b: ChargeSpan): OverlapFlag | undefined {
  const mayEndTogether = a.endMs === null || b.endMs === null || isSameTime(a.endMs, b.endMs);
  if (isSameTime(a.startMs, b.startMs) && mayEndTogether) return 'mayBeDuplicate';
  const overlaps = a.startMs + SAME_TIME_MS <= heldUntilMs(b) && b.startMs + SAME_TIME_MS <= heldUntilMs(a);
  if (!overlaps) return undefined;
  return a.imported && b.imported && !looksAlike(a, b) ? 'overlapsAnother' : 'mayBeDuplicate';
}
