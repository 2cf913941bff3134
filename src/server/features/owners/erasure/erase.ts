import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change } from '../../../kernel/change';
import type { Scrub } from '../../../kernel/erasure';
import { loggedAbout, loggedUnder, scrubLog } from '../../../kernel/erasure';
import { withoutIdNumbers } from '../../../kernel/masking';
import { found } from '../../../kernel/refusal';
import { allOf, among, anyOf, equals } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { checkNotErased, findOwner } from '../queries';
import { type Identity, tenuresOf, theirOrders } from './identity';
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
  const { owner, cards, cars } = identity;
  const words = [owner.name, ...cards.map(({ tag }) => tag), ...cars.flatMap(({ vin, plate }) => [vin, plate])];
  await emit('erasureRequested', { identity, knownBy: (...more) => words.push(...more) });
  return scrubberOf(
    owner.phone,
    words.flatMap((word) => word ?? []),
    await otherNames(tx, identity),
  );
}

function theirLogLines(ownerId: number): Expression<SqlBool> {
  const theirs = sql<SqlBool>`"ownerId" = ${ownerId}`;
  // An application for an installation adds its owner.
  const aboutOwners = anyOf(loggedUnder('owner'), sql`action = '/workOrder/openInstallation'`);
  return anyOf(
    allOf(aboutOwners, equals('subject', `#${ownerId}`)),
    allOf(loggedUnder('card'), loggedAbout('cards', theirs)),
    allOf(loggedUnder('car'), loggedAbout('cars', theirs)),
  );
}

/** Removes all that says who an owner was. Their row stays, without an identity, for their orders to add up under. */
export async function eraseOwner(change: Change, { id, reason }: { id: number; reason: string }): Promise<void> {
  const { tx, actor, atMs } = change;
  const owner = found(await findOwner(tx, actor, id));
  checkNotErased(owner);
  const cards = await tx.selectFrom('cards').selectAll().where('ownerId', '=', id).execute();
  const cars = await tx.selectFrom('cars').selectAll().where('ownerId', '=', id).execute();
  const identity: Identity = { owner, cards, cars, tenures: await tenuresOf(tx, id) };
  const scrub = await scrubberFor(change, identity);

  await change.emit('ownerErased', { identity, scrub });
  await scrubLog(tx, theirLogLines(id), scrub);
  await tx.deleteFrom('cards').where('ownerId', '=', id).execute();
  await tx.deleteFrom('cars').where('ownerId', '=', id).execute();
  await tx
    .updateTable('owners')
    .set({ name: ERASED_NAME, phone: '', note: null, erasedAtMs: atMs, version: owner.version + 1 })
    .where('id', '=', id)
    .execute();
  change.audit({ subject: `#${id}`, detail: { reason: withoutIdNumbers(scrub(reason)) } });
}
