import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { afterJoining, amongMany, bulkRows } from '../../platform/db/bulk-rows';
import { updateRows } from '../../platform/db/bulk-writes';
import { anyOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

const LINK_COLUMNS = ['id', 'code', 'protocol', 'keyHash', 'clockIsUtc', 'departmentId', 'linkId'] as const;

/** What a connection keeps of its pile. */
export type LinkedPile = Pick<Row<'piles'>, (typeof LINK_COLUMNS)[number]>;

export interface Link {
  pileId: number;
  linkId: string;
}

/** Gives ids for a node's connections. Each begins with the node's own, so the store knows who holds a pile. */
export function linkIdsOf(nodeId: number): () => string {
  let count = 0;
  return () => `${nodeId}:${++count}`;
}

export function isLinkedTo(nodeId: number): Expression<SqlBool> {
  return sql<SqlBool>`piles."linkId" like ${`${nodeId}:%`}`;
}

export async function linkedPiles(db: Db, pileIds: number[]): Promise<Map<number, LinkedPile>> {
  const piles = await db
    .selectFrom('piles')
    .select(LINK_COLUMNS)
    .where(amongMany(db, 'id', pileIds))
    .execute();
  return new Map(piles.map((pile) => [pile.id, pile]));
}

export function linksOfNode(db: Db, nodeId: number): Promise<Link[]> {
  return db
    .selectFrom('piles')
    .select(['id as pileId', 'linkId'])
    .where(isLinkedTo(nodeId))
    .$narrowType<{ linkId: string }>()
    .execute();
}

export async function markOnline(tx: Db, links: Link[], lastSeenAtMs: number): Promise<void> {
  const rows = links.map(({ pileId, linkId }) => ({ id: pileId, linkId, lastSeenAtMs }));
  await updateRows(tx, 'piles', ['id'], ['linkId', 'lastSeenAtMs'], rows);
}

const asLinks = bulkRows({ pileId: 'bigint', linkId: 'text', atMs: 'bigint' });

/** A pile that has a newer link by now stays online. */
export async function markOffline(tx: Db, links: (Link & { lastSeenAtMs?: number })[]): Promise<void> {
  const rows = links.map(({ pileId, linkId, lastSeenAtMs }) => [pileId, linkId, lastSeenAtMs ?? null]);
  await sql`
    update piles set "linkId" = null, "lastSeenAtMs" = coalesce(closed."atMs", piles."lastSeenAtMs")
    from ${asLinks(tx, rows)} as closed
    where piles.id = closed."pileId" and piles."linkId" = closed."linkId" `.execute(tx);
}

/** Marks piles online again that were wrongly taken for offline, unless they have connected anew meanwhile. */
export async function restoreLinks(tx: Db, links: Link[]): Promise<void> {
  const rows = links.map(({ pileId, linkId }) => [pileId, linkId, null]);
  await sql`
    update piles set "linkId" = held."linkId" from ${asLinks(tx, rows)} as held
    where piles.id = held."pileId" and ${afterJoining(sql`piles."linkId" is null`)}`.execute(tx);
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
