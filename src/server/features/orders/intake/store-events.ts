import type { Insertable } from 'kysely';
import { insertRows, updateRows } from '../../../platform/db/bulk-writes';
import type { Db, Row, Tables } from '../../../platform/db/database';
import { isPostgres } from '../../../platform/db/postgres';
import { sideBySide } from '../../../platform/db/side-by-side';
import type { ChargeReply } from '../../../protocols/port';
import { spendRemoteStarts } from '../../commands/queue';
import { storeStatuses } from '../../piles/connectors';
import { priceOrders } from '../pricing/price-order';
import { UNSAVED } from '../pricing/save-orders';
import type { SentReading } from '../reading-batches';
import { fileBatches, storeSentReadings } from '../reading-batches';
import { asStored } from '../readings';
import { termsForCharge } from '../tag-answer';
import type { Outcome } from './apply-event';
import { applyEvent } from './apply-event';
import { supersededFacts } from './event-facts';
import { editsForRepeats } from './imported';
import { loadStates } from './load-states';
import { stopKeyOf } from './match';
import type { Arrival, PileState } from './pile-state';
import { type RunningCharge, runningAfter } from './running-charges';

type Order = Row<'orders'>;

/** Past this many readings, a batch leaves its other orders to the background, so that no pile waits long for it. */
const READINGS_PRICED_PER_BATCH = 20_000;

/** One event on its way through a batch. */
interface Step {
  arrival: Arrival;
  state: PileState;
  outcome: Outcome;
  /** The event's order as it is afterwards. */
  order: Order | undefined;
}

export interface StoredEvent extends ChargeReply {
  /** What browsers should fetch again. */
  topics: string[];
  running: RunningCharge | undefined;
}

async function storeReadings(tx: Db, steps: Step[]): Promise<void> {
  const readings: SentReading[] = [];
  const noted: Order[] = [];
  for (const { arrival, outcome, order } of steps) {
    if (outcome.readingsFor === undefined) continue;
    for (const reading of arrival.event.readings) {
      const { reportedAtMs, milliWh, powerW, arrivedAtMs, sequence, elsewhere } = asStored(
        reading,
        arrival.arrivedAtMs,
        arrival.event.sequence,
      );
      readings.push([
        outcome.readingsFor,
        arrival.pileId,
        reportedAtMs,
        milliWh,
        powerW,
        arrivedAtMs,
        sequence,
        elsewhere,
      ]);
    }
    if (order && Object.keys(outcome.notes ?? {}).length) {
      noted.push(Object.assign(order, outcome.notes, { staleSinceMs: order.staleSinceMs || arrival.arrivedAtMs }));
    }
  }
  await updateRows(tx, 'orders', ['id'], ['pileAccount', 'notedFlags', 'staleSinceMs'], noted);
  await storeSentReadings(tx, readings);
}

async function storeOrders(tx: Db, zone: string, steps: Step[]): Promise<void> {
  const editing = steps.filter(({ outcome }) => outcome.edit);
  const edits = editing.flatMap(({ outcome }) => outcome.edit ?? []);
  for (const { arrival, outcome } of editing)
    if (outcome.superseded)
      edits.push({ order: outcome.superseded, facts: supersededFacts(arrival, outcome.superseded) });
  if (edits.some(({ order }) => order.id !== UNSAVED) && !isPostgres(tx)) await fileBatches(tx);
  const orders = await priceOrders(tx, zone, edits, READINGS_PRICED_PER_BATCH);
  for (const [index, step] of editing.entries()) step.order = orders[index];
  const surroundings = editing.map(({ state }) => state.surroundings);
  const repeats = await editsForRepeats(tx, orders, surroundings);
  if (repeats.length) await priceOrders(tx, zone, repeats, READINGS_PRICED_PER_BATCH);
  await spendRemoteStarts(
    tx,
    editing.flatMap(({ outcome: { commandIds = [] }, order }) =>
      commandIds.map((id) => ({ id, orderId: (order as Order).id })),
    ),
  );
}

/** A stop that fits no order is kept for an operator. */
function unmatchedStopOf({
  pileId,
  event: { ref, end, tag },
  arrivedAtMs,
}: Arrival): Insertable<Tables['unmatchedStops']>[] {
  if (!end) return [];
  const orderRef = ref.by === 'id' ? String(ref.id) : null;
  const stopKey = `${orderRef ?? ''}|${stopKeyOf(end)}`;
  return [
    {
      pileId,
      stopKey,
      orderRef,
      reportedAtMs: end.atMs,
      milliWh: end.milliWh,
      tag,
      stopReason: end.reason,
      arrivedAtMs,
    },
  ];
}

function topicsOf({ edit, connector, commandIds, isUnmatchedStop }: Outcome): string[] {
  const topics = edit || connector ? ['order', 'pile'] : [];
  if (commandIds?.length || edit?.facts.endedBy) topics.push('command');
  if (isUnmatchedStop) topics.push('unmatchedStop');
  return topics;
}

/** Stores one event each of any number of piles: it loads their states, applies each event, and writes what came of all. */
export async function storeChargeEvents(tx: Db, zone: string, arrivals: Arrival[]): Promise<StoredEvent[]> {
  const steps = (await loadStates(tx, arrivals)).map((state, index): Step => {
    const arrival = arrivals[index] as Arrival;
    return { arrival, state, outcome: applyEvent(state, arrival, zone), order: state.order };
  });
  const reported = steps.filter(({ outcome }) => outcome.connector);
  const known = new Map(reported.map(({ arrival, state }) => [arrival.pileId, state.connectors]));
  const unmatched = steps.flatMap(({ arrival, outcome }) => (outcome.isUnmatchedStop ? unmatchedStopOf(arrival) : []));
  // Each pile has one event, so no order is among both those that change and those that only get readings.
  await sideBySide(
    tx,
    () => storeOrders(tx, zone, steps),
    () => storeReadings(tx, steps),
    () =>
      storeStatuses(
        tx,
        reported.flatMap(({ outcome }) => outcome.connector ?? []),
        known,
      ),
    () => insertRows(tx, 'unmatchedStops', unmatched, { ending: 'on conflict do nothing' }),
  );

  return steps.map(({ arrival, state, outcome, order }) => ({
    orderId: order?.id ?? null,
    verdict: outcome.verdict,
    terms:
      outcome.verdict === 'accepted' && state.surroundings
        ? termsForCharge(state.surroundings, zone, {
            tag: arrival.event.tag,
            payerId: order?.payerId ?? null,
            nowMs: arrival.arrivedAtMs,
          })
        : undefined,
    isOver: order?.endedBy === 'pile',
    topics: topicsOf(outcome),
    running: runningAfter(
      arrival.event,
      order,
      (outcome.connector ?? state.connectors.find(({ number }) => number === order?.connector))?.status,
    ),
  }));
}
