import { type Expression, type SqlBool, sql } from 'kysely';
import { anyOf } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { holdersOfTags } from '../card-holders';

/** A stretch of time in which a pile stood at this owner's home. */
export interface Tenure {
  pileId: number;
  fromMs: number;
  untilMs: number;
}

/** A stretch of time in which the owner held a card. */
interface CardTenure {
  tag: string;
  fromMs: number;
  untilMs: number;
}

/** What ties a record to the owner who is being erased. A name does not: other customers have it too. */
export interface Identity {
  owner: Row<'owners'>;
  cards: Row<'cards'>[];
  /** Also of the cards that they no longer have. */
  cardTenures: CardTenure[];
  cars: Row<'cars'>[];
  tenures: Tenure[];
}

/** A first holder covers all earlier time, and a pile that nobody has taken over still stands at the last one's. */
export async function tenuresOf(db: Db, ownerId: number): Promise<Tenure[]> {
  const everOwned = db.selectFrom('ownerships').select('pileId').where('ownerId', '=', ownerId);
  const rows = await db.selectFrom('ownerships').selectAll().where('pileId', 'in', everOwned).orderBy('id').execute();
  return rows
    .filter((held) => held.ownerId === ownerId)
    .map(({ id, pileId, fromMs }) => {
      const holders = rows.filter((other) => other.pileId === pileId && other.ownerId !== null);
      return {
        pileId,
        fromMs: rows.find((other) => other.pileId === pileId)?.id === id ? Number.MIN_SAFE_INTEGER : fromMs,
        untilMs: holders.find((other) => other.id > id)?.fromMs ?? Number.MAX_SAFE_INTEGER,
      };
    });
}

export async function cardTenuresOf(db: Db, ownerId: number): Promise<CardTenure[]> {
  const held = await db.selectFrom('cardHolders').select('tag').distinct().where('ownerId', '=', ownerId).execute();
  const holders = await holdersOfTags(
    db,
    held.map(({ tag }) => tag),
  );
  return [...holders].flatMap(([tag, rows]) =>
    rows.flatMap((row, index) => {
      if (row.ownerId !== ownerId || rows[index - 1]?.ownerId === ownerId) return [];
      // A card that nobody has been issued since is still in their pocket.
      const next = rows.slice(index).find((later) => later.ownerId !== null && later.ownerId !== ownerId);
      return {
        tag,
        fromMs: index ? row.fromMs : Number.MIN_SAFE_INTEGER,
        untilMs: next?.fromMs ?? Number.MAX_SAFE_INTEGER,
      };
    }),
  );
}

/** Rows with a `pileId` whose time falls in one of the owner's tenures. */
export function duringTenure({ tenures }: Identity, timeColumn: string): Expression<SqlBool> {
  const time = sql.ref(timeColumn);
  return anyOf(
    ...tenures.map(
      ({ pileId, fromMs, untilMs }) =>
        sql<SqlBool>`("pileId" = ${pileId} and ${time} >= ${fromMs} and ${time} < ${untilMs})`,
    ),
  );
}

/** Rows that show one of the owner's cards while it was theirs. At other times, the same tag may have been another's. */
export function showsCard(
  { cardTenures }: Identity,
  timeColumn: string,
  hasTag = (tag: string): Expression<SqlBool> => sql`upper(tag) = ${tag}`,
): Expression<SqlBool> {
  const time = sql.ref(timeColumn);
  return anyOf(
    ...cardTenures.map(
      ({ tag, fromMs, untilMs }) => sql<SqlBool>`(${hasTag(tag)} and ${time} >= ${fromMs} and ${time} < ${untilMs})`,
    ),
  );
}

/** The owner's orders, as host or payer, and those that their card began on other piles. */
export function theirOrders(identity: Identity): Expression<SqlBool> {
  const { id } = identity.owner;
  return anyOf(sql`"ownerId" = ${id}`, sql`"payerId" = ${id}`, showsCard(identity, 'startedAtMs'));
}

/** Their piles, and those that they gave up and nobody has taken: these still stand at their address. */
export function pileIdsAtHome({ tenures }: Identity): number[] {
  return tenures.filter(({ untilMs }) => untilMs === Number.MAX_SAFE_INTEGER).map(({ pileId }) => pileId);
}
