import { isBelievable } from '../../../../pricing/pile-clock';
import type { Row } from '../../../platform/db/database';
import type { ChargeEnd, ChargeEvent } from '../../../protocols/port';
import { pileRecordOf } from '../pile-record';
import type { Arrival } from './pile-state';

type Order = Row<'orders'>;

/** The content of a start, by which its repeat is known. */
export function startKeyOf({ connector, start, tag, standInCard }: ChargeEvent): string {
  return [connector, start?.atMs, start?.milliWh, (standInCard ?? tag)?.toUpperCase()].join('|');
}

export function stopKeyOf({ atMs, milliWh }: ChargeEnd): string {
  return [atMs, milliWh].join('|');
}

/** Whether a message is from before an order began, as far as the pile's clock can be trusted to say. */
function predates(order: Order, atMs: number | null, arrivedAtMs: number): boolean {
  const isDated = atMs !== null && isBelievable({ reportedAtMs: atMs, arrivedAtMs });
  return isDated && order.startReportedAtMs === order.startedAtMs && atMs < order.startedAtMs;
}

/** Some piles count their names from 1 again after a restart, so time decides among the orders of one name. */
function byName(namesakes: Order[], { start, end, atMs }: ChargeEvent): Order | undefined {
  if (start && !end) {
    return (
      namesakes.find((order) => order.startReportedAtMs === start.atMs) ??
      namesakes.find((order) => !pileRecordOf(order).hasStart)
    );
  }
  const newestFirst = namesakes.toSorted((a, b) => b.startedAtMs - a.startedAtMs);
  return (
    newestFirst.find((order) => (order.startReportedAtMs ?? 0) <= (atMs ?? Number.POSITIVE_INFINITY)) ?? newestFirst[0]
  );
}

/** A stop names no connector, so without its id, its card and meter have to tell. */
function guessForStop(candidates: Order[], { event, arrivedAtMs }: Arrival, end: ChargeEnd): Order | undefined {
  const open = candidates.filter((order) => order.endedBy === null && !predates(order, end.atMs, arrivedAtMs));
  const stoppedAlready = candidates.find(({ stopKey }) => stopKey === stopKeyOf(end));
  // With no time in it, the same content may well end another charge.
  if (stoppedAlready && (end.atMs !== null || !open.length)) return stoppedAlready;

  const byCard = open.filter(({ tag }) => tag !== null && tag === event.tag?.toUpperCase());
  const meterGap = (order: Order): number => {
    const gap = (end.milliWh ?? -1) - (order.startMilliWh ?? 0) - order.energyWh * 1000;
    return gap < -1000 ? Number.MAX_SAFE_INTEGER : gap;
  };
  return (byCard.length ? byCard : open).sort((a, b) => meterGap(a) - meterGap(b))[0];
}

/** Readings that name no order belong to the only one that is open on their connector, unless they are older. */
function guessForReadings(open: Order[], { event: { connector, readings }, arrivedAtMs }: Arrival): Order | undefined {
  const [order, another] = open.filter((each) => connector === null || each.connector === connector);
  return !order || another || readings.every(({ atMs }) => predates(order, atMs, arrivedAtMs)) ? undefined : order;
}

/** The order that an event is about, among those that `loadCandidates` found for it, which come newest first. */
export function matchOrder(candidates: Order[], arrival: Arrival): Order | undefined {
  const { event } = arrival;
  switch (event.ref.by) {
    case 'name':
      return byName(candidates, event);
    case 'start':
      // With no time in it, the same content may well be another charge, unless the first is still open.
      return candidates.find(({ endedBy }) => event.atMs !== null || endedBy === null);
    case 'id':
      return candidates[0];
    case 'guess':
      return event.end ? guessForStop(candidates, arrival, event.end) : guessForReadings(candidates, arrival);
  }
}
