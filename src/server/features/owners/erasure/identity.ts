import { type Expression, type SqlBool, sql } from 'kysely';
import { maskPhone, maskPhonesIn } from '../../../kernel/masking';
import { anyOf } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';

/** A stretch of time in which a pile stood at this owner's home. */
export interface Tenure {
  pileId: number;
  fromMs: number;
  untilMs: number;
}

/** What ties a record to the owner who is being erased. A name does not: other customers have it too. */
export interface Identity {
  owner: Row<'owners'>;
  cards: Row<'cards'>[];
  cars: Row<'cars'>[];
  tenures: Tenure[];
}

/** Takes the owner's name, phone and other details out of a text. */
export type Scrub = (text: string) => string;

export const HIDDEN = '****';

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
        fromMs: holders[0]?.id === id ? Number.MIN_SAFE_INTEGER : fromMs,
        untilMs: holders.find((other) => other.id > id)?.fromMs ?? Number.MAX_SAFE_INTEGER,
      };
    });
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

/** Rows that show one of the owner's cards since it was issued. Before that, the same tag may have been another's. */
export function showsCard(
  { cards }: Identity,
  timeColumn: string,
  hasTag = (tag: string): Expression<SqlBool> => sql`upper(tag) = ${tag}`,
): Expression<SqlBool> {
  return anyOf(
    ...cards.map(({ tag, createdAtMs }) => sql<SqlBool>`(${hasTag(tag)} and ${sql.ref(timeColumn)} >= ${createdAtMs})`),
  );
}

/** `otherNames` are of people who share a record with the owner: 王芳芳 stays whole when 王芳 is erased. */
export function scrubberOf(phone: string, words: string[], otherNames: string[]): Scrub {
  const spared = otherNames.filter((name) => !words.includes(name));
  const patterns = [...words, ...spared, maskPhone(phone)]
    // One character says nothing about who someone is, and is in too much other text.
    .filter((word) => word.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    // "Li" is not in "limit". Chinese has no such edges between words.
    .map((pattern) => pattern.replace(/^\w/, '(?<![a-z\\d])$&').replace(/\w$/, '$&(?![a-z\\d])'));
  const anyWord = new RegExp(patterns.join('|'), 'gi');
  return (text) => {
    const ownPhoneHidden = text.replace(/[\d+][\d -]{9,}\d/g, (run) =>
      maskPhonesIn(run).includes(maskPhone(phone)) ? maskPhonesIn(run) : run,
    );
    return ownPhoneHidden.replace(anyWord, (word) => (spared.includes(word) ? word : HIDDEN));
  };
}
