import { sql } from 'kysely';
import { believedTime } from '../../../../pricing/pile-clock';
import { amongMany, bulkRows, groupsOf } from '../../../platform/db/bulk-rows';
import type { Db, Row } from '../../../platform/db/database';
import { sideBySide } from '../../../platform/db/side-by-side';
import { connectorsOfPiles } from '../../piles/connectors';
import { UNSAVED } from '../pricing/save-orders';
import type { RightsRecords } from '../rights';
import { loadRights } from '../rights';
import { addsOnlyReadings } from './event-facts';
import { expectedTags } from './expected';
import { IMPORTED_UNTIL } from './imported';
import { loadCandidates, openOrdersOfPiles } from './load-candidates';
import { matchOrder } from './match';
import type { Arrival, PileState, Surroundings } from './pile-state';
import { UNTOLD } from './pile-state';

type Order = Row<'orders'>;

/** An event with the order that it is about. */
interface Matched {
  arrival: Arrival;
  order: Order | undefined;
}

const asStarts = bulkRows({ pileId: 'bigint', ownId: 'bigint', earliestMs: 'bigint' });
const asConnectors = bulkRows({ pileId: 'bigint', connector: 'bigint' });

/** Whatever the event turns out to say of its order's start, that is not before this. */
function earliestStartMs({ arrival: { event, arrivedAtMs }, order }: Matched): number {
  const times = [event.atMs, event.start?.atMs, event.estimatedStart?.atMs].map((atMs) =>
    believedTime({ reportedAtMs: atMs ?? null, arrivedAtMs }),
  );
  if (order) times.push(believedTime({ reportedAtMs: order.startReportedAtMs, arrivedAtMs: order.startArrivedAtMs }));
  return Math.min(...times);
}

async function latestStarts(db: Db, named: Matched[]): Promise<Map<number, { connector: number; atMs: number }[]>> {
  if (!named.length) return new Map();
  const asked = named.map((each) => [each.arrival.pileId, each.order?.id ?? UNSAVED, earliestStartMs(each)]);
  const { rows } = await sql<{ pileId: number; connector: number; atMs: number }>`
    select asked."pileId", connector, max("startedAtMs") as "atMs" from ${asStarts(db, asked)} as asked cross join orders
    where orders."pileId" = asked."pileId" and "startedAtMs" > asked."earliestMs" and orders.id != asked."ownId"
    group by asked."pileId", connector`.execute(db);
  return groupsOf(rows, ({ pileId }) => pileId);
}

async function previousEnds(db: Db, opening: Arrival[]): Promise<Map<number, number | null>> {
  const estimated = opening.filter(({ event }) => !event.start && event.estimatedStart);
  if (!estimated.length) return new Map();
  const asked = estimated.map(({ pileId, event }) => [pileId, event.connector ?? UNTOLD]);
  const { rows } = await sql<{ pileId: number; endMs: number | null }>`
    select "pileId", (
      select coalesce("endedAtMs", "startedAtMs") from orders
      where orders."pileId" = asked."pileId" and orders.connector = asked.connector order by "startedAtMs" desc limit 1
    ) as "endMs" from ${asConnectors(db, asked)} as asked`.execute(db);
  return new Map(rows.map(({ pileId, endMs }) => [pileId, endMs]));
}

/** Rights decide who a new order is for, and what a card may do. Most stops need neither. */
function needsRights({ arrival: { event }, order }: Matched): boolean {
  return !order || event.tag !== null || event.ref.by === 'start';
}

async function rightsIn(
  db: Db,
  matched: Matched[],
  opening: Arrival[],
): Promise<{ expected: Map<number, string>; rightsOf(pileId: number): RightsRecords }> {
  const expected = await expectedTags(
    db,
    opening.flatMap(({ pileId, event: { ref } }): [number, string][] =>
      ref.by === 'name' ? [[pileId, ref.name]] : [],
    ),
  );
  const rightsOf = await loadRights(db, [
    ...matched.filter(needsRights).map(({ arrival }) => ({ pileId: arrival.pileId, tag: arrival.event.tag })),
    ...[...expected].map(([pileId, tag]) => ({ pileId, tag })),
  ]);
  return { expected, rightsOf };
}

async function loadSurroundings(db: Db, matched: Matched[]): Promise<Map<number, Surroundings>> {
  if (!matched.length) return new Map();
  const pileIds = matched.map(({ arrival }) => arrival.pileId);
  const ownIds = matched.flatMap(({ order }) => order?.id ?? []);
  const named = matched.filter(({ arrival }) => arrival.event.ref.by === 'name');
  const opening = named.filter(({ order }) => !order).map(({ arrival }) => arrival);
  const [piles, openOrders, later, endsMs, { expected, rightsOf }] = await sideBySide(
    db,
    () =>
      db
        .selectFrom('piles')
        .select(['id', 'code', 'plugAndCharge', 'departmentId', 'clientId', 'regionCode', 'ratedW'])
        .select(IMPORTED_UNTIL)
        .where(amongMany(db, 'id', pileIds))
        .execute(),
    () => openOrdersOfPiles(db, pileIds, ownIds),
    () => latestStarts(db, named),
    () => previousEnds(db, opening),
    () => rightsIn(db, matched, opening),
  );
  if (piles.length < pileIds.length) throw new Error('A pile has been deleted');
  const open = groupsOf(openOrders, ({ pileId }) => pileId);
  return new Map(
    piles.map((pile) => [
      pile.id,
      {
        pile,
        rights: rightsOf(pile.id),
        openOrders: open.get(pile.id) ?? [],
        expectedTag: expected.get(pile.id),
        latestStartsMs: new Map(later.get(pile.id)?.map(({ connector, atMs }) => [connector, atMs])),
        previousEndMs: endsMs.get(pile.id) ?? 0,
      },
    ]),
  );
}

/** The state of each event's pile. How many statements that takes depends on the kinds of event, not on their number. */
export async function loadStates(db: Db, arrivals: Arrival[]): Promise<PileState[]> {
  const candidates = await loadCandidates(db, arrivals);
  const matched = arrivals.map((arrival) => ({
    arrival,
    order: matchOrder(candidates.get(arrival.pileId) ?? [], arrival),
  }));
  const changing = new Set(matched.filter(({ arrival, order }) => !addsOnlyReadings(arrival, order)));
  const withStatus = matched
    .filter((each) => each.arrival.event.status || changing.has(each))
    .map(({ arrival }) => arrival.pileId);
  const [surroundings, connectors] = await sideBySide(
    db,
    () => loadSurroundings(db, [...changing]),
    () => (withStatus.length ? connectorsOfPiles(db, withStatus) : undefined),
  );
  return matched.map(({ arrival: { pileId }, order }) => ({
    order,
    connectors: connectors?.get(pileId) ?? [],
    surroundings: surroundings.get(pileId),
  }));
}
