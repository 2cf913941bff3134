import { CONNECTOR_STATUSES, type ConnectorStatus } from '../../../contract/piles/piles';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import { updateRows, upsertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';

export function isDelivering(status: ConnectorStatus | undefined): boolean {
  return status === 'charging' || status === 'paused';
}

export function connectorsOf(db: Db, pileId: number): Promise<Row<'connectors'>[]> {
  return db.selectFrom('connectors').selectAll().where('pileId', '=', pileId).orderBy('number').execute();
}

export async function storeConnectorFault(
  tx: Db,
  pileId: number,
  connector: number,
  fault: string | null,
): Promise<void> {
  await tx
    .updateTable('connectors')
    .set({ fault })
    .where('pileId', '=', pileId)
    .where('number', '=', connector)
    .execute();
}

type Connector = Row<'connectors'>;

/** By pile, each in the order of their numbers. */
export async function connectorsOfPiles(db: Db, pileIds: number[]): Promise<Map<number, Connector[]>> {
  const rows = await db
    .selectFrom('connectors')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .orderBy('pileId')
    .orderBy('number')
    .execute();
  return groupsOf(rows, ({ pileId }) => pileId);
}

/** The most pressing status of a pile's connectors. "The pile as a whole is fine" says nothing about the others. */
function pileStatusOf(connectors: Connector[]): ConnectorStatus {
  const telling = connectors.filter(({ number, status }) => number > 0 || status !== 'available');
  return CONNECTOR_STATUSES.find((pressing) => telling.some((each) => each.status === pressing)) ?? 'available';
}

/** Stores the new status of one connector each of many piles, and of those piles. `known` is what they had before. */
export async function storeStatuses(tx: Db, reported: Connector[], known: Map<number, Connector[]>): Promise<void> {
  await upsertRows(tx, 'connectors', ['pileId', 'number'], reported);
  const changed = reported.flatMap((connector) => {
    const before = known.get(connector.pileId) ?? [];
    const status = pileStatusOf([connector, ...before.filter(({ number }) => number !== connector.number)]);
    return status === pileStatusOf(before) ? [] : { id: connector.pileId, status };
  });
  await updateRows(tx, 'piles', ['id'], ['status'], changed);
}

async function storeStatus(tx: Db, connector: Connector): Promise<void> {
  await storeStatuses(tx, [connector], await connectorsOfPiles(tx, [connector.pileId]));
}

/**
 * What a start or a stop implies for its connector, on piles that report no status. Undefined if it changes nothing.
 * A status message can overtake a backlog of charges, so a newer one always wins.
 */
export function impliedStatus(
  connectors: Connector[],
  { pileId, connector }: Pick<Row<'orders'>, 'pileId' | 'connector'>,
  event: 'start' | 'stop',
  atMs: number,
): Connector | undefined {
  const known = connectors.find(({ number }) => number === connector);
  if (known && (known.reportedAtMs > atMs || known.status === 'faulted')) return undefined;
  if (isDelivering(known?.status) === (event === 'start')) return undefined;
  const status = event === 'start' ? 'charging' : 'available';
  return { pileId, number: connector, status, fault: known?.fault ?? null, reportedAtMs: atMs };
}

export async function inferConnectorStatus(
  tx: Db,
  order: Pick<Row<'orders'>, 'pileId' | 'connector'>,
  event: 'start' | 'stop',
  atMs: number,
): Promise<void> {
  const implied = impliedStatus(await connectorsOf(tx, order.pileId), order, event, atMs);
  if (implied) await storeStatus(tx, implied);
}
