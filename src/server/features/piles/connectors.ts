import { CONNECTOR_STATUSES, type ConnectorStatus } from '../../../contract/piles/piles';
import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';

export function isDelivering(status: ConnectorStatus | undefined): boolean {
  return status === 'charging' || status === 'paused';
}

const saveConnector = precompiled((db, connector: Row<'connectors'>) =>
  db
    .insertInto('connectors')
    .values(connector)
    .onConflict((conflict) => conflict.columns(['pileId', 'number']).doUpdateSet(connector)),
);

const savePileStatus = precompiled((db, { id, status }: Pick<Row<'piles'>, 'id' | 'status'>) =>
  db.updateTable('piles').set({ status }).where('id', '=', id).where('status', '!=', status),
);

const findConnectors = precompiled((db, { pileId }: { pileId: number }) =>
  db.selectFrom('connectors').selectAll().where('pileId', '=', pileId).orderBy('number'),
);

/** Stores a connector's status, and gives its pile the most pressing of them all. */
export async function storeStatus(tx: Db, connector: Row<'connectors'>): Promise<void> {
  await saveConnector(tx, connector);

  const all = await connectorsOf(tx, connector.pileId);
  // "The pile as a whole is fine" says nothing about its connectors.
  const telling = all.filter(({ number, status }) => number > 0 || status !== 'available');
  const status = CONNECTOR_STATUSES.find((pressing) => telling.some((each) => each.status === pressing));
  await savePileStatus(tx, { id: connector.pileId, status: status ?? 'available' });
}

/**
 * Infers a connector's status from a start or a stop, for piles that report none.
 * A status message can overtake a backlog of charges, so a newer one always wins.
 */
export async function inferConnectorStatus(
  tx: Db,
  { pileId, connector }: Pick<Row<'orders'>, 'pileId' | 'connector'>,
  event: 'start' | 'stop',
  atMs: number,
): Promise<void> {
  const known = (await connectorsOf(tx, pileId)).find(({ number }) => number === connector);
  if (known && (known.reportedAtMs > atMs || known.status === 'faulted')) return;
  if (isDelivering(known?.status) === (event === 'start')) return;
  const status = event === 'start' ? 'charging' : 'available';
  await storeStatus(tx, { pileId, number: connector, status, fault: known?.fault ?? null, reportedAtMs: atMs });
}

export function connectorsOf(db: Db, pileId: number): Promise<Row<'connectors'>[]> {
  return findConnectors(db, { pileId });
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
