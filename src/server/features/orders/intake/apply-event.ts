import { believedTime } from '../../../../pricing/pile-clock';
import type { Row } from '../../../platform/db/database';
import type { ChargeEvent, Verdict } from '../../../protocols/port';
import { impliedStatus, isDelivering } from '../../piles/connectors';
import { isFinal } from '../find';
import { timesOf } from '../pricing/figures';
import type { OrderEdit } from '../pricing/save-orders';
import { asStored } from '../readings';
import { factsIn, notesIn } from './event-facts';
import { judgeLateTag, verdictOnRepeat } from './late-tag';
import { stopKeyOf } from './match';
import type { Opened } from './open-order';
import { openOrder } from './open-order';
import type { Arrival, PileState, Surroundings } from './pile-state';
import { UNTOLD } from './pile-state';

type Order = Row<'orders'>;

/** What one event comes to. */
export interface Outcome {
  verdict: Verdict | null;
  /** The event's own order, with new facts and readings. It is priced before the pile is answered. */
  edit?: OrderEdit;
  /** An order that this charge shows to be over. */
  superseded?: Order | undefined;
  /** Readings for this order, which the background then prices. */
  readingsFor?: number;
  /** Facts that go with those readings. */
  notes?: Partial<Order>;
  /** Remote starts that the event's order has used up. */
  commandIds?: number[];
  connector?: Row<'connectors'> | undefined;
  isUnmatchedStop?: true;
}

const NOTHING: Outcome = { verdict: null };

/**
 * The order state machine, for every protocol. It is pure. Repeating events, or taking a named charge's events in
 * another order, leads to the same order in the end.
 */
export function applyEvent(state: PileState, arrival: Arrival, zone: string): Outcome {
  const { order: known, surroundings } = state;
  const { ref, end } = arrival.event;
  if (!surroundings) return addReadings(state, arrival);
  if (ref.by === 'start' && known) return { verdict: verdictOnRepeat(surroundings, known, arrival, zone) };
  if (ref.by !== 'name' && end) {
    if (known?.stopKey === stopKeyOf(end)) return NOTHING;
    // The pile's own stop replaces an end that we had to assume, but not another stop or a final bill.
    if (!known || known.endedBy === 'pile' || isFinal(known)) return { verdict: null, isUnmatchedStop: true };
  }
  return changeOrder(state, surroundings, arrival, zone);
}

/** Readings that fit no order bill nothing. */
function addReadings({ order, connectors }: PileState, arrival: Arrival): Outcome {
  const { ref } = arrival.event;
  // An id needs no looking up: `storeSentReadings` takes it only from the pile that it was given to.
  if (ref.by === 'id') return { verdict: null, readingsFor: ref.id };
  if (!order || isFinal(order)) return NOTHING;
  return {
    verdict: null,
    readingsFor: order.id,
    notes: notesIn(arrival, order),
    connector: connectorAfter(connectors, order, arrival),
  };
}

function changeOrder(
  { order: known, connectors }: PileState,
  surroundings: Surroundings,
  arrival: Arrival,
  zone: string,
): Outcome {
  const { event, arrivedAtMs } = arrival;
  const opened = known ? undefined : openOrder(connectors, surroundings, arrival, zone);
  const order = known ?? (opened as Opened).order;
  // Only a pile that names its charges can show a card after the start.
  const isNamed = event.ref.by === 'name';
  const judged =
    isNamed && event.tag !== null ? judgeLateTag(surroundings, order, opened?.commandId, arrival, zone) : undefined;
  const verdict = (isNamed ? judged : opened)?.verdict ?? null;

  const news = isFinal(order) ? {} : Object.assign(factsIn(arrival, order), judged?.facts);
  const edited: Order = { ...order, ...news };
  const rival = surroundings.openOrders.find(({ connector }) => connector === edited.connector);
  if (isFinal(order)) return { verdict, connector: rival ? undefined : connectorAfter(connectors, order, arrival) };
  if (known?.endedBy === null && !Object.keys(news).length)
    return { ...addReadings({ order, connectors }, arrival), verdict };

  const isLatest = isLatestOnConnector(surroundings, edited, event);
  if (edited.endedBy !== 'pile' && edited.endedBy !== 'operator') edited.endedBy = isLatest ? null : 'nextStart';
  if (edited.endedBy !== order.endedBy) news.endedBy = edited.endedBy;
  return {
    verdict,
    edit: {
      order,
      facts: Object.assign(news, notesIn(arrival, order)),
      readings: event.readings.map((reading) => asStored(reading, arrivedAtMs)),
    },
    superseded: isLatest ? rival : undefined,
    commandIds: [opened?.commandId, judged?.commandId].flatMap((id) => id ?? []),
    // The end of an old charge says nothing about the one that is running now.
    connector: rival && !isLatest ? undefined : connectorAfter(connectors, edited, arrival),
  };
}

/**
 * Of a connector's charges only the one that began last can be running. A pile that waits for our id sends its starts
 * in order. One that names its charges may send an old one from its backlog, so there the times decide.
 */
function isLatestOnConnector({ latestStartsMs }: Surroundings, order: Order, { ref }: ChargeEvent): boolean {
  if (ref.by !== 'name') return ref.by === 'start';
  const startMs = believedTime({ reportedAtMs: order.startReportedAtMs, arrivedAtMs: order.startArrivedAtMs });
  return (latestStartsMs.get(order.connector) ?? startMs) <= startMs;
}

/** The status that an event gives its connector, unless the connector has reported a newer one. */
function connectorAfter(
  connectors: Row<'connectors'>[],
  order: Order,
  { event, arrivedAtMs }: Arrival,
): Row<'connectors'> | undefined {
  const { status, start, end } = event;
  const isLate = order.endedBy !== null && !end;
  if (order.connector === UNTOLD || isLate || !(status || start || end)) return undefined;
  // A stop that is dated before its own start still frees the connector, so it goes by the order's end.
  const endMs = event.ref.by === 'name' ? undefined : timesOf(order).endMs;
  const atMs = endMs ?? believedTime({ reportedAtMs: event.atMs, arrivedAtMs });
  if (!status || (end && isDelivering(status))) return impliedStatus(connectors, order, end ? 'stop' : 'start', atMs);

  const known = connectors.find(({ number }) => number === order.connector);
  // "Occupied" and the event that says how are sent together, in either order and with either time.
  const isOutdated = known && known.reportedAtMs > atMs && !(known.status === 'pluggedIn' && isDelivering(status));
  if (isOutdated || known?.status === 'faulted' || known?.status === status) return undefined;
  return { pileId: order.pileId, number: order.connector, status, fault: known?.fault ?? null, reportedAtMs: atMs };
}
