import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { deletePiles } from '../../../contract/piles/piles';
import type { LoggedChange } from '../../kernel/erasure';
import { loggedChanges, loggedOwnerChanges, loggedUnder } from '../../kernel/erasure';
import { allOf, among, anyOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { Identity } from '../owners/erasure/identity';
import { codesOf } from './find';

/** The topics under which the log names a pile by its code. */
const PILE_TOPICS = ['pile', 'unknownPile', 'command', 'alarm', 'share', 'workOrder'];

/** A stretch of the log in which these codes were of a pile at the owner's home. */
interface Stretch {
  codes: string[];
  fromMs: number;
  untilMs: number;
}

/** Adds the codes that these were edited from. */
async function withEarlierCodes(tx: Db, codes: string[]): Promise<string[]> {
  const edits = await loggedChanges(tx, 'code', allOf(loggedUnder('pile'), among('subject', codes)));
  const earlier = edits.flatMap(({ from }) => (typeof from === 'string' && !codes.includes(from) ? from : []));
  return earlier.length ? withEarlierCodes(tx, [...codes, ...earlier]) : codes;
}

async function deletedAtMs(tx: Db, { subject, atMs }: LoggedChange): Promise<number | undefined> {
  const deletions = tx.selectFrom('systemLog').select('atMs').where('action', '=', deletePiles.path);
  return (await deletions.where('subject', '=', subject).where('atMs', '>=', atMs).orderBy('id').executeTakeFirst())
    ?.atMs;
}

/** The lines of the system log about piles while they were this owner's. */
export async function linesAboutTheirPiles(tx: Db, { owner, tenures }: Identity): Promise<Expression<SqlBool>> {
  const changes = await loggedOwnerChanges(tx, ['pile', 'unknownPile', 'workOrder'], owner.id);
  const leftAtMs = (codes: string[], sinceMs: number): number | undefined =>
    changes.find(({ subject, atMs, from }) => from === owner.id && codes.includes(subject) && atMs >= sinceMs)?.atMs;

  const stretches: Stretch[] = [];
  for (const { pileId, fromMs, untilMs } of tenures) {
    const codes = await withEarlierCodes(tx, await codesOf(tx, pileId));
    // A transfer that was dated back is recorded later, and until then staff took the pile for the seller's.
    stretches.push({ codes, fromMs, untilMs: leftAtMs(codes, untilMs) ?? untilMs });
  }
  // Only the log remembers a pile that was deleted, or that was given to them by mistake.
  for (const change of changes) {
    if (change.to !== owner.id || stretches.some(({ codes }) => codes.includes(change.subject))) continue;
    const codes = [change.subject];
    const untilMs = leftAtMs(codes, change.atMs) ?? (await deletedAtMs(tx, change)) ?? change.atMs;
    stretches.push({ codes, fromMs: change.atMs, untilMs });
  }
  const during = ({ codes, fromMs, untilMs }: Stretch) =>
    allOf(among('subject', codes), sql`"atMs" between ${fromMs} and ${untilMs}`);
  return allOf(loggedUnder(...PILE_TOPICS), anyOf(...stretches.map(during)));
}
