import type { Updateable } from 'kysely';
import type { ConnectionRefusal } from '../../../../contract/commands/maintenance';
import { amongMany } from '../../../platform/db/bulk-rows';
import { upsertRows } from '../../../platform/db/bulk-writes';
import type { Db, Row, Tables } from '../../../platform/db/database';
import type { RefusedConnection } from '../../../protocols/port';
import { linkedPiles } from '../../piles/presence';

export function upkeepOf(db: Db, pileId: number): Promise<Row<'pileUpkeep'> | undefined> {
  return db.selectFrom('pileUpkeep').selectAll().where('pileId', '=', pileId).executeTakeFirst();
}

export async function saveUpkeep(tx: Db, pileId: number, values: Updateable<Tables['pileUpkeep']>): Promise<void> {
  await tx
    .insertInto('pileUpkeep')
    .values({ ...values, pileId })
    .onConflict((conflict) => conflict.column('pileId').doUpdateSet(values))
    .execute();
}

export async function upkeepOfPiles(db: Db, pileIds: number[]): Promise<Map<number, Row<'pileUpkeep'>>> {
  const rows = await db
    .selectFrom('pileUpkeep')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .execute();
  return new Map(rows.map((row) => [row.pileId, row]));
}

/** Passes over a pile that has been deleted meanwhile. */
export async function storeRefusals(tx: Db, refusals: RefusedConnection[], refusedAtMs: number): Promise<void> {
  const piles = await linkedPiles(
    tx,
    refusals.map(({ pileId }) => pileId),
  );
  const rows = refusals.flatMap(({ pileId, why, address }) =>
    piles.has(pileId) ? { pileId, refusedAtMs, refusedFor: why, refusedAddress: address } : [],
  );
  await upsertRows(tx, 'pileUpkeep', ['pileId'], rows);
}

/** The latest connection in an offline pile's name that was turned away, unless it has been heard from since. */
export function refusedConnectionOf(
  { linkId, lastSeenAtMs }: Row<'piles'>,
  upkeep: Row<'pileUpkeep'> | undefined,
): { why: ConnectionRefusal; ip: string; atMs: number } | undefined {
  const { refusedFor: why, refusedAtMs: atMs, refusedAddress } = upkeep ?? {};
  return why && atMs && linkId === null && atMs > (lastSeenAtMs ?? 0)
    ? { why, atMs, ip: refusedAddress ?? '' }
    : undefined;
}
