import { type Expression, type SqlBool, sql } from 'kysely';
import { plainPhone } from '../../../../contract/kernel/formats';
import { allOf, among, anyOf, contains } from '../../../platform/db/conditions';
import type { Db, Tables } from '../../../platform/db/database';
import { squeeze } from '../../imports/sheets/grid';
import { duringTenure, HIDDEN, type Identity, type Scrub, showsCard } from './identity';

/** The topics under which the log names a pile by its code. */
const PILE_TOPICS = ['pile', 'unknownPile', 'command', 'alarm', 'share', 'workOrder'];

/** The owner's orders, as host or payer, and those that their card began on other piles. */
export function theirOrders(identity: Identity): Expression<SqlBool> {
  const { id } = identity.owner;
  return anyOf(sql`"ownerId" = ${id}`, sql`"payerId" = ${id}`, showsCard(identity, 'startArrivedAtMs'));
}

async function scrubColumn<Table extends keyof Tables>(
  tx: Db,
  [table, column]: [Table, keyof Tables[Table] & string],
  theirs: Expression<SqlBool>,
  scrub: Scrub,
): Promise<void> {
  const [from, text] = [sql.table(table), sql.ref(column)];
  const { rows } = await sql<{ id: number; typed: string }>`
    select id, ${text} as typed from ${from} where ${text} is not null and ${theirs}`.execute(tx);
  for (const { id, typed } of rows.filter((row) => scrub(row.typed) !== row.typed)) {
    await sql`update ${from} set ${text} = ${scrub(typed)} where id = ${id}`.execute(tx);
  }
}

async function scrubNotes(tx: Db, identity: Identity, scrub: Scrub): Promise<void> {
  const orders = theirOrders(identity);
  await scrubColumn(tx, ['orders', 'decisionReason'], orders, scrub);
  await scrubColumn(tx, ['sharePayments', 'note'], sql`"orderId" in (select id from orders where ${orders})`, scrub);
  const alarms = sql`select id from alarms where ${duringTenure(identity, 'raisedAtMs')}`;
  await scrubColumn(tx, ['alarmNotes', 'text'], sql`"alarmId" in (${alarms})`, scrub);
  // A change of owner is about the seller too, so the one that ends a tenure is included.
  const changes = identity.tenures.map(
    ({ pileId, fromMs, untilMs }) => sql<SqlBool>`("pileId" = ${pileId} and "fromMs" between ${fromMs} and ${untilMs})`,
  );
  await scrubColumn(tx, ['ownerships', 'reason'], anyOf(...changes), scrub);
}

/** A pile's code now, and those that it had before its device was swapped. */
async function codesOf(tx: Db, pileId: number): Promise<string[]> {
  const former = tx.selectFrom('pileSwaps').select('oldCode as code').where('pileId', '=', pileId);
  const rows = await tx.selectFrom('piles').select('code').where('id', '=', pileId).union(former).execute();
  return rows.map(({ code }) => code);
}

/** The lines of the log that are about the owner's records. */
async function theirLogLines(tx: Db, identity: Identity): Promise<Expression<SqlBool>> {
  const { owner, cards, cars, tenures } = identity;
  const under = (...topics: string[]) => anyOf(...topics.map((topic) => sql<SqlBool>`action like ${`/${topic}/%`}`));
  const numbered = (records: { id: number }[]) =>
    among(
      'subject',
      records.map(({ id }) => `#${id}`),
    );
  const numberedIn = (table: string, theirs: Expression<SqlBool>) =>
    sql<SqlBool>`subject in (select '#' || id from ${sql.table(table)} where ${theirs})`;
  const lines = [
    // An application for an installation adds its owner.
    allOf(anyOf(under('owner'), sql`action = '/workOrder/openInstallation'`), numbered([owner])),
    allOf(under('card'), numbered(cards)),
    allOf(under('car'), numbered(cars)),
    allOf(under('order', 'sharePayment'), numberedIn('orders', theirOrders(identity))),
    allOf(under('workOrder'), numberedIn('workOrders', sql`"ownerId" = ${owner.id}`)),
  ];
  for (const { pileId, fromMs, untilMs } of tenures) {
    const during = sql<SqlBool>`"atMs" >= ${fromMs} and "atMs" < ${untilMs}`;
    lines.push(allOf(under(...PILE_TOPICS), among('subject', await codesOf(tx, pileId)), during));
  }
  return anyOf(...lines);
}

/** A line of the log stays, with who did what and when. Only the words that named the person go. */
async function scrubLog(tx: Db, identity: Identity, scrub: Scrub): Promise<void> {
  const lines = await tx
    .selectFrom('systemLog')
    .select(['id', 'subject', 'detail'])
    .where('detail', 'is not', null)
    .where(await theirLogLines(tx, identity))
    .execute();
  for (const { id, subject, detail } of lines) {
    const isAboutPile = !subject?.startsWith('#');
    const clean = JSON.stringify(JSON.parse(detail ?? '{}'), (key, value) => {
      const isSiteChange = isAboutPile && (key === 'name' || key === 'address') && typeof value === 'object';
      if (isSiteChange) return { from: HIDDEN, to: HIDDEN };
      return typeof value === 'string' ? scrub(value) : value;
    });
    if (clean !== detail) await tx.updateTable('systemLog').set({ detail: clean }).where('id', '=', id).execute();
  }
}

/** A rejected row belongs to no record yet. It is theirs by its phone, card or pile, unless it names someone else. */
function isTheirRow({ owner, cards }: Identity, codes: string[], cells: { field: string; typed: string }[]): boolean {
  const cell = (name: string): string => cells.find(({ field }) => field === name)?.typed ?? '';
  const [name, phone] = [squeeze(cell('ownerName')), plainPhone(cell('phone'))];
  if (name && name !== squeeze(owner.name)) return false;
  if (phone === owner.phone || cards.some(({ tag }) => squeeze(tag) === squeeze(cell('tag')))) return true;
  return codes.includes(squeeze(cell('code'))) && (!!name || !phone);
}

async function dropRejectedRows(tx: Db, identity: Identity, scrub: Scrub): Promise<void> {
  const { owner, cards, tenures } = identity;
  const atHome = tenures.filter(({ untilMs }) => untilMs === Number.MAX_SAFE_INTEGER);
  const codes: string[] = [];
  for (const { pileId } of atHome) codes.push(...(await codesOf(tx, pileId)).map(squeeze));
  const terms = [owner.phone, ...codes, ...cards.map(({ tag }) => squeeze(tag))];
  const candidates = await tx
    .selectFrom('importRemarks')
    .select(['id', 'importId', 'cells'])
    .where(anyOf(...terms.map((term) => contains('squeezed', term))))
    .execute();
  const theirs = candidates.filter(({ cells }) => isTheirRow(identity, codes, JSON.parse(cells)));
  for (const { id } of theirs) await tx.deleteFrom('importRemarks').where('id', '=', id).execute();
  const importIds = [...new Set(theirs.map(({ importId }) => importId))];
  await scrubColumn(tx, ['imports', 'fileName'], among('id', importIds), scrub);
}

/** Takes a person out of what was typed on their records: notes, reasons, the log, and rejected rows of imports. */
export async function scrubTraces(tx: Db, identity: Identity, scrub: Scrub): Promise<void> {
  await scrubNotes(tx, identity, scrub);
  await scrubLog(tx, identity, scrub);
  await dropRejectedRows(tx, identity, scrub);
}
