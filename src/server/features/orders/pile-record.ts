import type { BandSplit } from '../../../pricing/band-split';
import type { Row } from '../../platform/db/database';
import type { ChargeEvent } from '../../protocols/port';

/** What we have heard of a charge that its pile names, besides times and readings. */
export interface PileRecord {
  /** Until its start is heard of, an order begins at its earliest event. */
  hasStart?: boolean;
  /** The unbroken runs of event numbers, each as its first and last. */
  runs?: [number, number][];
  /** The readings were timed as they arrived, so they draw the curve but prove nothing. */
  timedOnArrival?: boolean;
  bandMilliWh?: BandSplit;
  /** By the pile's own prices. */
  amountFen?: number;
  unreadable?: string;
}

/** A pile that numbers its events wildly must not grow its order without end. */
const MAX_RUNS = 100;

export function pileRecordOf({ pileAccount }: Pick<Row<'orders'>, 'pileAccount'>): PileRecord {
  return JSON.parse(pileAccount ?? '{}');
}

export function withEvent(record: PileRecord, { start, end, sequence, timedOnArrival }: ChargeEvent): PileRecord {
  return {
    ...record,
    hasStart: record.hasStart || !!start,
    runs: sequence === undefined ? record.runs : withNumber(record.runs ?? [], sequence),
    timedOnArrival: record.timedOnArrival ?? timedOnArrival,
    bandMilliWh: record.bandMilliWh ?? end?.bandMilliWh,
    unreadable: record.unreadable ?? end?.unreadable,
    amountFen: record.amountFen ?? end?.amountFen,
  };
}

function withNumber(runs: [number, number][], number: number): [number, number][] {
  const touches = ([first, last]: [number, number]): boolean => first <= number + 1 && last >= number - 1;
  const joined = [number, ...runs.filter(touches).flat()];
  const others = runs.filter((run) => !touches(run));
  return others.length < MAX_RUNS ? [...others, [Math.min(...joined), Math.max(...joined)]] : runs;
}

/** Whether events between the start and the end have yet to arrive. */
export function lacksEvents({ hasStart, runs }: PileRecord): boolean {
  return !!runs && (!hasStart || runs.length > 1);
}
