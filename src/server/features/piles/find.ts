import type { Actor } from '../../kernel/actor';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { mayRead } from '../../kernel/visibility';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

export function visiblePiles(db: Db, actor: Actor) {
  return db.selectFrom('piles').selectAll('piles').where(mayRead.piles(actor));
}

export function findPile(db: Db, actor: Actor, id: number): Promise<Row<'piles'> | undefined> {
  return visiblePiles(db, actor).where('id', '=', id).executeTakeFirst();
}

export function findPileByCode(db: Db, actor: Actor, code: string): Promise<Row<'piles'> | undefined> {
  return visiblePiles(db, actor).where(sameText('code', code)).executeTakeFirst();
}

/** A pile that is known to exist, whoever asks. */
export async function pileOf(db: Db, id: number): Promise<Row<'piles'>> {
  const pile = await db.selectFrom('piles').selectAll().where('id', '=', id).executeTakeFirst();
  if (!pile) throw new Error(`Pile ${id} has been deleted`);
  return pile;
}

/** Whoever asks, because a code is unique over all departments. */
export function pileWithCode(db: Db, code: string): Promise<Row<'piles'> | undefined> {
  return db.selectFrom('piles').selectAll().where(sameText('code', code)).executeTakeFirst();
}

/** The pile whose code was typed into a field, if the actor may see it. */
export async function namedPile(db: Db, actor: Actor, field: string, code: string): Promise<Row<'piles'>> {
  const pile = await findPileByCode(db, actor, code);
  if (pile) return pile;
  throw fieldRefusal(field, 'notFound', { zh: '没有这个编号的充电桩', en: 'There is no pile with this code' }, 404);
}

export function pileRetired(): Refusal {
  return new Refusal(409, 'pileRetired', { zh: '此桩已退役', en: 'This pile has been retired' });
}

export function checkInService({ retiredAtMs }: Row<'piles'>): void {
  if (retiredAtMs !== null) throw pileRetired();
}

/** A pile's code now, and those that it had before its device was swapped. */
export async function codesOf(tx: Db, pileId: number): Promise<string[]> {
  const former = tx.selectFrom('pileSwaps').select('oldCode as code').where('pileId', '=', pileId);
  const rows = await tx.selectFrom('piles').select('code').where('id', '=', pileId).union(former).execute();
  return rows.map(({ code }) => code);
}
