import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { bulkRows } from '../../platform/db/bulk-rows';
import { anyOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';

/** What a connection keeps of its pile. */
export const LINK_COLUMNS = ['id', 'code', 'protocol', 'keyHash', 'clockIsUtc', 'departmentId'] as const;

type Sighting = { id: number; linkId: string; lastSeenAtMs: number };

/** Gives ids for a node's connections. Each begins with the node's own, so the store knows who holds a pile. */
export function linkIdsOf(nodeId: number): () => string {
  let count = 0;
  return () => `${nodeId}:${++count}`;
}

export function isLinkedTo(nodeId: number): Expression<SqlBool> {
  return sql<SqlBool>`piles."linkId" like ${`${nodeId}:%`}`;
}

export const markOnline = precompiled((db, { id, ...link }: Sighting) =>
  db.updateTable('piles').set(link).where('id', '=', id).returning(LINK_COLUMNS),
);

export const markOffline = precompiled((db, { id, linkId, lastSeenAtMs }: Sighting) =>
  db.updateTable('piles').set({ linkId: null, lastSeenAtMs }).where('id', '=', id).where('linkId', '=', linkId),
);

/** Marks a pile online again that the other nodes took for offline. */
export async function restoreLink(tx: Db, pileId: number, linkId: string): Promise<void> {
  await tx.updateTable('piles').set({ linkId }).where('id', '=', pileId).execute();
}

/** Marks offline the piles of every other node than these. Returns whether there were any. */
export async function dropLinksExcept(tx: Db, nodeIds: number[]): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('piles')
    .set({ linkId: null })
    .where('linkId', 'is not', null)
    .where((eb) => eb.not(anyOf(...nodeIds.map(isLinkedTo))))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

const asSightings = bulkRows({ pileId: 'bigint', atMs: 'bigint' });

export async function storeLastSeen(tx: Db, sightings: [pileId: number, atMs: number][]): Promise<void> {
  await sql`
    update piles set "lastSeenAtMs" = heard."atMs" from ${asSightings(tx, sightings)} as heard
    where piles.id = heard."pileId" `.execute(tx);
}
