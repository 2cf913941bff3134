import type { Row } from '../../../platform/db/database';
import type { ChargeEvent } from '../../../protocols/port';
import { mayNumberReadings, pileRecordOf } from '../pile-record';

// Most events of a pile that names its charges only bring the next reading. Its connection remembers which order a name
// stood for, so that such an event is stored like one that gives our id: without reading or rewriting the order.

/** A named charge as its last event on this connection left it. */
export interface RunningCharge {
  name: string;
  orderId: number;
  connector: number;
  /** The connector's status, if that event told it. */
  status: ChargeEvent['status'];
  sequence: number | undefined;
  latestMs: number;
}

/** As many as a pile has connectors. A charge that is forgotten is only looked up again. */
const MAX_REMEMBERED = 4;

function latestMsOf({ atMs, readings }: ChargeEvent): number {
  return readings.reduce((latestMs, reading) => Math.max(latestMs, reading.atMs ?? 0), atMs ?? 0);
}

/** What to remember after an event was applied to its order in full. `status` is its connector's afterwards. */
export function runningAfter(
  event: ChargeEvent,
  order: Row<'orders'> | undefined,
  status: ChargeEvent['status'],
): RunningCharge | undefined {
  const { ref, sequence } = event;
  if (ref.by !== 'name' || order?.endedBy !== null) return undefined;
  if (sequence !== undefined && !mayNumberReadings(pileRecordOf(order), sequence)) return undefined;
  const latestMs = Math.max(latestMsOf(event), order.startReportedAtMs ?? Number.POSITIVE_INFINITY);
  return { name: ref.name, orderId: order.id, connector: order.connector, status, sequence, latestMs };
}

/** The same reading is stored once, so a numbered event must bring a new one to leave its number with. */
function isNext({ sequence, latestMs }: RunningCharge, event: ChargeEvent): boolean {
  if (sequence === undefined) return event.sequence === undefined;
  return event.sequence === sequence + 1 && event.readings.some(({ atMs }) => atMs !== null && atMs > latestMs);
}

function onlyAddsReadings(running: RunningCharge, event: ChargeEvent): boolean {
  const { start, end, tag, startMilliWh, connector, status, atMs } = event;
  if (start || end || tag !== null || startMilliWh !== undefined) return false;
  const isSameConnector = (connector ?? running.connector) === running.connector;
  const isLater = atMs !== null && atMs >= running.latestMs;
  return isSameConnector && (status ?? running.status) === running.status && isLater && isNext(running, event);
}

export interface Recalled {
  /** The event to store in place of the one that came. */
  event: ChargeEvent;
  /** What to remember once it is stored, where that needs no look at the order. */
  continued?: RunningCharge;
  /** The pile's other charges, as far as this event leaves what is known of them true. */
  others: RunningCharge[];
}

export function recall(remembered: RunningCharge[], event: ChargeEvent): Recalled {
  const { ref, sequence, readings } = event;
  if (ref.by !== 'name') return { event, others: [] };
  const running = remembered.find(({ name }) => name === ref.name);
  const others = remembered.filter((each) => each !== running).slice(1 - MAX_REMEMBERED);
  if (!running || !onlyAddsReadings(running, event)) return { event, others: event.start || event.end ? [] : others };
  const { name, orderId, connector, status } = running;
  return {
    event: { ref: { by: 'id', id: orderId }, sequence, connector, tag: null, atMs: event.atMs, readings },
    continued: { name, orderId, connector, status, sequence, latestMs: latestMsOf(event) },
    others,
  };
}
