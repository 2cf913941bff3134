import type { Updateable } from 'kysely';
import { believedTime } from '../../../../pricing/pile-clock';
import type { Db, Row, Tables } from '../../../platform/db/database';
import type { ChargeEvent, Verdict } from '../../../protocols/port';
import { openOrdersOf } from '../../piles/charging';
import { connectorsOf } from '../../piles/connectors';
import { isFinal, namedOrder } from '../find';
import { pileRecordOf, withEvent } from '../pile-record';
import { priceOrder } from '../pricing/price-order';
import { expectedTag } from './expected';
import { judgeLateTag } from './late-tag';
import { storeReadings } from './readings';
import { insertOrder } from './start';

type Order = Row<'orders'>;
type Facts = Updateable<Tables['orders']>;

/** The connector of an order whose pile has not yet said which one it is. */
const UNTOLD = 0;

export interface Applied {
  order: Order;
  /** Null when the event shows no card. */
  verdict: Verdict | null;
  /** False when only readings were added, which the background prices. */
  isPriced: boolean;
}

/**
 * Adds an event to the order that its pile names, and opens that order if need be.
 * Repeating events, or taking them in another order, leads to the same order in the end.
 */
export async function applyChargeEvent(
  tx: Db,
  zone: string,
  pileId: number,
  event: ChargeEvent,
  arrivedAtMs: number,
): Promise<Applied> {
  const known = await namedOrder(tx, pileId, event);
  const order = known ?? (await openOrder(tx, zone, pileId, event, arrivedAtMs));
  const judged = event.tag === null ? undefined : await judgeLateTag(tx, zone, order, event, arrivedAtMs);
  const verdict = judged?.verdict ?? null;
  if (isFinal(order)) return { order, verdict, isPriced: false };

  await storeReadings(tx, order.id, event.readings, arrivedAtMs);
  const pileAccount = JSON.stringify(withEvent(pileRecordOf(order), event));
  const facts = { ...judged?.facts, ...startFacts(order, event, arrivedAtMs), ...endFacts(order, event, arrivedAtMs) };
  const connector = event.connector ?? order.connector;

  const isOnlyReadings = order.endedBy === null && connector === order.connector && !Object.keys(facts).length;
  if (isOnlyReadings) {
    const staleSinceMs = order.staleSinceMs ?? arrivedAtMs;
    await tx.updateTable('orders').set({ pileAccount, staleSinceMs }).where('id', '=', order.id).execute();
    return { order, verdict, isPriced: false };
  }
  const endedBy = await settleWhichIsRunning(tx, zone, { ...order, ...facts, connector });
  const priced = await priceOrder(tx, zone, order, { ...facts, pileAccount, connector, endedBy });
  return { order: priced, verdict, isPriced: true };
}

async function openOrder(
  tx: Db,
  zone: string,
  pileId: number,
  event: ChargeEvent,
  arrivedAtMs: number,
): Promise<Order> {
  const { atMs, milliWh } = event.start ?? (await assumedStart(tx, pileId, event));
  const start = {
    connector: event.connector ?? (await guessConnector(tx, pileId)),
    tag: (await expectedTag(tx, pileId, event.ref)) ?? event.tag,
    atMs,
    milliWh,
  };
  // It may be an old charge from a backlog, so it goes in as ended until `settleWhichIsRunning` has seen its neighbours.
  const naming = { startKey: `named|${event.ref}`, pileRef: event.ref, endedBy: 'nextStart' } as const;
  return (await insertOrder(tx, zone, pileId, start, arrivedAtMs, naming)).order;
}

/** Keeps an estimated start after the previous order's end. Otherwise this order sorts first and is closed as superseded. */
async function assumedStart(tx: Db, pileId: number, event: ChargeEvent): Promise<NonNullable<ChargeEvent['start']>> {
  const { estimatedStart, connector, atMs } = event;
  if (!estimatedStart?.atMs) return { atMs, milliWh: null };
  const last = await tx
    .selectFrom('orders')
    .select(['startedAtMs', 'endedAtMs'])
    .where('pileId', '=', pileId)
    .where('connector', '=', connector ?? UNTOLD)
    .orderBy('startedAtMs', 'desc')
    .limit(1)
    .executeTakeFirst();
  return { ...estimatedStart, atMs: Math.max(estimatedStart.atMs, last?.endedAtMs ?? last?.startedAtMs ?? 0) };
}

async function guessConnector(tx: Db, pileId: number): Promise<number> {
  const hasSeveral = (await connectorsOf(tx, pileId)).some(({ number }) => number > 1);
  return hasSeveral || (await openOrdersOf(tx, pileId)).length ? UNTOLD : 1;
}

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
    stopKey: [end.atMs, end.milliWh].join('|'),
    stopReportedAtMs: end.atMs,
    stopArrivedAtMs: arrivedAtMs,
    stopMilliWh: end.milliWh,
    stopReason: end.reason,
  };
}

/** Of a connector's charges only the one that began last can be running. Ends the other, and returns this one's `endedBy`. */
async function settleWhichIsRunning(tx: Db, zone: string, order: Order): Promise<Order['endedBy']> {
  const { id, pileId, connector } = order;
  const startMs = believedTime({ reportedAtMs: order.startReportedAtMs, arrivedAtMs: order.startArrivedAtMs });
  const later = await tx
    .selectFrom('orders')
    .select('id')
    .where('pileId', '=', pileId)
    .where('startedAtMs', '>', startMs)
    .where('connector', '=', connector)
    .where('id', '!=', id)
    .limit(1)
    .executeTakeFirst();
  const isOver = order.endedBy === 'pile' || order.endedBy === 'operator';
  if (later) return isOver ? order.endedBy : 'nextStart';

  const earlier = (await openOrdersOf(tx, pileId)).find((open) => open.connector === connector && open.id !== id);
  if (earlier) await priceOrder(tx, zone, earlier, { endedBy: 'nextStart' });
  return isOver ? order.endedBy : null;
}
