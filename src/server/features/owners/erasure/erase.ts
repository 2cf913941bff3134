import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Actor } from '../../../kernel/actor';
import type { Core } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import type { Scrub } from '../../../kernel/erasure';
import { loggedAbout, loggedOwnerChanges, loggedUnder, scrubLog } from '../../../kernel/erasure';
import { withoutIdNumbers } from '../../../kernel/masking';
import { found } from '../../../kernel/refusal';
import { allOf, among, anyOf, equals } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { emptyWriteAheadLog } from '../../../platform/db/deleted-data';
import { eraseHolder } from '../card-holders';
import { checkNotErased, findOwner } from '../queries';
import { cardTenuresOf, type Identity, tenuresOf, theirOrders } from './identity';
import { scrubberOf } from './scrubber';

/** Stored in place of the name, so that every list and export says it without knowing about erasure. */
const ERASED_NAME = '已抹除 (erased)';

/** The names of those who share a pile's history or an order with the owner. */
async function otherNames(tx: Db, identity: Identity): Promise<string[]> {
  const pileIds = identity.tenures.map(({ pileId }) => pileId);
  const orders = tx.selectFrom('orders').where(theirOrders(identity));
  const holders = tx.selectFrom('ownerships').select('ownerId').where(among('pileId', pileIds));
  const parties = holders.union(orders.select('ownerId')).union(orders.select('payerId as ownerId'));
  const others = tx.selectFrom('owners').select('name').where('id', 'in', parties).where('id', '!=', identity.owner.id);
  return (await others.execute()).map(({ name }) => name);
}

/** Lets every feature refuse, and learns from them the words that the owner is known by. */
async function scrubberFor({ tx, emit }: Change, identity: Identity): Promise<Scrub> {
  const { owner, cardTenures, cars } = identity;
  const words = [owner.name, ...cardTenures.map(({ tag }) => tag), ...cars.flatMap(({ vin, plate }) => [vin, plate])];
  await emit('erasureRequested', { identity, knownBy: (...more) => words.push(...more) });
  return scrubberOf(
    owner.phone,
    words.flatMap((word) => word ?? []),
    await otherNames(tx, identity),
  );
}

/** The log's lines about the owner's cards or cars, also those that were deleted earlier. */
async function linesAbout(tx: Db, topic: 'card' | 'car', ownerId: number): Promise<Expression<SqlBool>> {
  const table = `${topic}s` as const;
  const onceTheirs = (await loggedOwnerChanges(tx, [topic], ownerId)).map(({ subject }) => subject);
  const nowAnothers = loggedAbout(table, sql`"ownerId" != ${ownerId}`);
  const deleted = allOf(among('subject', onceTheirs), sql`not ${nowAnothers}`);
  return allOf(loggedUnder(topic), anyOf(loggedAbout(table, sql`"ownerId" = ${ownerId}`), deleted));
}

async function eraseFromLog(tx: Db, ownerId: number, scrub: Scrub): Promise<void> {
  // An application for an installation adds its owner.
  const aboutOwners = anyOf(loggedUnder('owner'), sql`action = '/workOrder/openInstallation'`);
  await scrubLog(tx, allOf(aboutOwners, equals('subject', `#${ownerId}`)), scrub);
  await scrubLog(tx, await linesAbout(tx, 'card', ownerId), scrub, ['tag', 'label']);
  await scrubLog(tx, await linesAbout(tx, 'car', ownerId), scrub);
}

/** Removes all that says who an owner was. Their row stays, without an identity, for their orders to add up under. */
async function eraseOwner(change: Change, { id, reason }: { id: number; reason: string }): Promise<void> {
  const { tx, actor, atMs } = change;
  const owner = found(await findOwner(tx, actor, id));
  checkNotErased(owner);
  const cards = await tx.selectFrom('cards').selectAll().where('ownerId', '=', id).execute();
  const cars = await tx.selectFrom('cars').selectAll().where('ownerId', '=', id).execute();
  const [tenures, cardTenures] = [await tenuresOf(tx, id), await cardTenuresOf(tx, id)];
  const identity: Identity = { owner, cards, cars, tenures, cardTenures };
  const scrub = await scrubberFor(change, identity);

  await change.emit('ownerErased', { identity, scrub });
  await eraseFromLog(tx, id, scrub);
  await eraseHolder(tx, id);
  await tx.deleteFrom('cards').where('ownerId', '=', id).execute();
  await tx.deleteFrom('cars').where('ownerId', '=', id).execute();
  await tx
    .updateTable('owners')
    .set({ name: ERASED_NAME, phone: '', note: null, erasedAtMs: atMs, version: owner.version + 1 })
    .where('id', '=', id)
    .execute();
  change.audit({ subject: `#${id}`, detail: { reason: withoutIdNumbers(scrub(reason)) } });
}

/** Erases an owner, and then the older copies of their rows that the store still has on disk. */
export async function eraseOwnerFromDisk(
  { db, change }: Core,
  actor: Actor,
  input: { id: number; reason: string },
): Promise<void> {
  await change(actor, (edit) => eraseOwner(edit, input));
  await emptyWriteAheadLog(db);
}
