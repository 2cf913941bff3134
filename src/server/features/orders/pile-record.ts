import type { BandSplit } from '../../../pricing/band-split';
import type { Point } from '../../../pricing/chain';
import type { Row } from '../../platform/db/database';
import type { ChargeEvent } from '../../protocols/port';
import type { Reading } from './readings';
import { NOT_REPORTED } from './tables';

type Run = [first: number, last: number];

/** What we have heard of a charge that its pile names, besides times and readings. */
export interface PileRecord {
  /** Until its start is heard of, an order begins at its earliest event. */
  hasStart?: boolean;
  /** The unbroken runs of event numbers. The order's readings hold further numbers. */
  runs?: Run[];
  /** The readings were timed as they arrived, so they draw the curve but prove nothing. */
  timedOnArrival?: boolean;
  bandMilliWh?: BandSplit;
  /** By the pile's own prices. */
  amountFen?: number;
  unreadable?: string;
  /** The energy by the pile's other figures, when that is more than its total. */
  shownMilliWh?: number;
  /** The start reading of the charge that superseded this one. Any protocol's order may have it. */
  nextStart?: Point;
}

/** A pile that numbers its events wildly must not grow its order without end. */
const MAX_RUNS = 100;

export function pileRecordOf({ pileAccount }: Pick<Row<'orders'>, 'pileAccount'>): PileRecord {
  return JSON.parse(pileAccount ?? '{}');
}

/** The order's record, with what this event adds. */
export function recordAfter(order: Row<'orders'>, { start, end, sequence, timedOnArrival }: ChargeEvent): PileRecord {
  const record = pileRecordOf(order);
  return {
    hasStart: record.hasStart || !!start,
    runs: sequence === undefined ? record.runs : withNumber(record.runs ?? [], sequence),
    timedOnArrival: record.timedOnArrival ?? timedOnArrival,
    bandMilliWh: record.bandMilliWh ?? end?.bandMilliWh,
    unreadable: record.unreadable ?? end?.unreadable,
    amountFen: record.amountFen ?? end?.amountFen,
    shownMilliWh: record.shownMilliWh ?? end?.shownMilliWh,
    nextStart: record.nextStart,
  };
}

function withNumber(runs: Run[], number: number): Run[] {
  const joined: Run = [number, number];
  const others: Run[] = [];
  for (const run of runs) {
    if (run[0] > number + 1 || run[1] < number - 1) others.push(run);
    else [joined[0], joined[1]] = [Math.min(joined[0], run[0]), Math.max(joined[1], run[1])];
  }
  return others.length < MAX_RUNS ? [...others, joined] : runs;
}

/**
 * Whether the events that follow this one may leave their numbers with their readings. Each such stretch adds a run to
 * the record, so there must be room to spare.
 */
export function mayNumberReadings({ runs = [] }: PileRecord, sequence: number): boolean {
  return runs.length <= MAX_RUNS / 2 && runs.every(([, last]) => last <= sequence);
}

/** Whether events between the start and the end have yet to arrive. */
export function lacksEvents({ hasStart, runs }: PileRecord, readings: Reading[]): boolean {
  if (!runs) return false;
  const numbered = readings.filter(({ sequence }) => sequence !== NOT_REPORTED);
  const all = runs.concat(numbered.map(({ sequence }): Run => [sequence, sequence])).sort((a, b) => a[0] - b[0]);
  let reached = all[0]?.[0] ?? 0;
  for (const [first, last] of all) {
    if (first > reached + 1) return true;
    reached = Math.max(reached, last);
  }
  return !hasStart;
}
