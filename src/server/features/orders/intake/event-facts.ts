import { believedTime } from '../../../../pricing/pile-clock';
import type { Row } from '../../../platform/db/database';
import type { ChargeEvent } from '../../../protocols/port';
import { pileRecordOf, recordAfter } from '../pile-record';
import { withFlag } from '../pricing/figures';
import { stopKeyOf } from './match';
import type { Arrival } from './pile-state';

type Order = Row<'orders'>;
type Facts = Partial<Order>;

/** Until its start is heard of, a named charge begins at its earliest event. */
function startFacts(order: Order, { start, startMilliWh, atMs }: ChargeEvent, arrivedAtMs: number): Facts {
  const { hasStart, timedOnArrival } = pileRecordOf(order);
  const reading = order.startMilliWh === null && startMilliWh !== undefined ? { startMilliWh } : {};
  if (hasStart) return reading;
  if (start) {
    const milliWh = start.milliWh ?? order.startMilliWh;
    return { startReportedAtMs: start.atMs, startArrivedAtMs: arrivedAtMs, startMilliWh: milliWh };
  }
  const isEarliest = !timedOnArrival && atMs !== null && atMs < (order.startReportedAtMs ?? Number.POSITIVE_INFINITY);
  return isEarliest ? { ...reading, startReportedAtMs: atMs, startArrivedAtMs: arrivedAtMs } : reading;
}

/** The pile's own end replaces one that we or an operator had to assume, but not an earlier one of its own. */
function endFacts(order: Order, { end }: ChargeEvent, arrivedAtMs: number): Facts {
  if (!end || order.endedBy === 'pile') return {};
  return {
    endedBy: 'pile',
    stopKey: stopKeyOf(end),
    stopReportedAtMs: end.atMs,
    stopArrivedAtMs: arrivedAtMs,
    stopMilliWh: end.milliWh,
    stopReason: end.reason,
  };
}

/** What an event tells of its order's start, end and connector that the order does not hold yet. */
export function factsIn({ event, arrivedAtMs }: Arrival, order: Order): Facts {
  const facts = endFacts(order, event, arrivedAtMs);
  if (event.ref.by !== 'name') return facts;
  if (event.connector !== null && event.connector !== order.connector) facts.connector = event.connector;
  return Object.assign(facts, startFacts(order, event, arrivedAtMs));
}

/** Ends an order that a later charge shows to be over, and keeps that one's start reading as a witness. */
export function supersededFacts({ event: { start }, arrivedAtMs }: Arrival, order: Order): Facts {
  if (!start?.milliWh) return { endedBy: 'nextStart' };
  const nextStart = { atMs: believedTime({ reportedAtMs: start.atMs, arrivedAtMs }), milliWh: start.milliWh };
  return { endedBy: 'nextStart', pileAccount: JSON.stringify({ ...pileRecordOf(order), nextStart }) };
}

/** What an event changes that no figure has to follow at once. */
export function notesIn({ event }: Arrival, order: Order): Facts {
  const { ref } = event;
  if (ref.by === 'name') {
    const pileAccount = JSON.stringify(recordAfter(order, event));
    return pileAccount === order.pileAccount ? {} : { pileAccount };
  }
  const lacksOurId = ref.by === 'guess' && (ref.isPlaceholder || !!event.end);
  const notedFlags = lacksOurId ? withFlag(order.notedFlags, 'placeholderId') : order.notedFlags;
  return notedFlags === order.notedFlags ? {} : { notedFlags };
}

/** Most events only add readings to a running charge, and need nothing but its order. */
export function addsOnlyReadings(arrival: Arrival, order: Order | undefined): boolean {
  const { ref, start, end, tag } = arrival.event;
  if (start || end) return false;
  return ref.by !== 'name' || (tag === null && order?.endedBy === null && !Object.keys(factsIn(arrival, order)).length);
}
