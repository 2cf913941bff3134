import { sql } from 'kysely';
import { Refusal } from '../../../kernel/refusal';
import { among, anyOf, contains } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { eraseFromLifeCycle } from '../../work-orders/erasure';
import { duringTenure, type Identity, type Scrub, scrubberOf, showsCard, tenuresOf } from './identity';
import { scrubTraces, theirOrders } from './traces';

type Owner = Row<'owners'>;

/** Stored in place of the name, so that every list and export says it without knowing about erasure. */
const ERASED_NAME = '已抹除 (erased)';

export function checkNotErased({ erasedAtMs }: Pick<Owner, 'erasedAtMs'>): void {
  if (erasedAtMs === null) return;
  throw new Refusal(409, 'ownerErased', { zh: '此车主的个人信息已抹除', en: "This owner's identity has been erased" });
}

/** Their piles, and those that they gave up and nobody has taken: these still stand at their address. */
function pilesAtHome(tx: Db, { tenures }: Identity): Promise<Row<'piles'>[]> {
  const ids = tenures.filter(({ untilMs }) => untilMs === Number.MAX_SAFE_INTEGER).map(({ pileId }) => pileId);
  return tx.selectFrom('piles').selectAll().where(among('id', ids)).execute();
}

/** The names of those who share a pile's history or an order with the owner. */
async function otherNames(tx: Db, identity: Identity): Promise<string[]> {
  const pileIds = identity.tenures.map(({ pileId }) => pileId);
  const orders = tx.selectFrom('orders').where(theirOrders(identity));
  const holders = tx.selectFrom('ownerships').select('ownerId').where(among('pileId', pileIds));
  const parties = holders.union(orders.select('ownerId')).union(orders.select('payerId as ownerId'));
  const others = tx.selectFrom('owners').select('name').where('id', 'in', parties).where('id', '!=', identity.owner.id);
  return (await others.execute()).map(({ name }) => name);
}

async function checkNotCharging(tx: Db, identity: Identity, pileIds: number[]): Promise<void> {
  const open = await tx
    .selectFrom('orders')
    .select('id')
    .where('endedBy', 'is', null)
    .where(anyOf(theirOrders(identity), among('pileId', pileIds)))
    .executeTakeFirst();
  if (!open) return;
  throw new Refusal(409, 'charging', {
    zh: `此车主正在充电（订单 #${open.id}），请在充电结束后再抹除`,
    en: `This owner is charging now (order #${open.id}). Erase them once it has ended`,
  });
}

/** An order keeps its times, energy and amount, and so every total stands. A guest's order keeps the guest's card. */
async function eraseFromOrders(tx: Db, identity: Identity): Promise<void> {
  const ownerId = identity.owner.id;
  await tx
    .updateTable('orders')
    // A live order is known by the content of its start, which includes the card.
    .set({ tag: null, startKey: sql`case when imported = 1 then "startKey" else 'erased|' || id end` })
    .where('tag', 'is not', null)
    .where(anyOf(sql`"payerId" = ${ownerId}`, showsCard(identity, 'startArrivedAtMs')))
    .execute();
  const cars = tx.selectFrom('cars').select('id').where('ownerId', '=', ownerId);
  await tx.updateTable('orders').set({ carId: null }).where('carId', 'in', cars).execute();
}

/** What piles said while they were this owner's, and what other piles said about their cards. */
async function eraseFromPileRecords(tx: Db, identity: Identity): Promise<void> {
  const namesCard = showsCard(identity, 'atMs', (tag) => contains('request', JSON.stringify(tag)));
  await tx
    .deleteFrom('pileMessages')
    .where(anyOf(duringTenure(identity, 'atMs'), namesCard))
    .execute();
  await tx
    .updateTable('unmatchedStops')
    .set({ tag: null })
    .where(anyOf(duringTenure(identity, 'arrivedAtMs'), showsCard(identity, 'arrivedAtMs')))
    .execute();
  const tags = identity.cards.map(({ tag }) => tag);
  await tx.deleteFrom('expectedCharges').where(among('tag', tags)).execute();
}

/**
 * Removes all that says who an owner was. Their row stays, without an identity, for their orders to add up under.
 * Returns the way to take that identity out of any other text.
 */
export async function erase(tx: Db, owner: Owner): Promise<Scrub> {
  checkNotErased(owner);
  const cards = await tx.selectFrom('cards').selectAll().where('ownerId', '=', owner.id).execute();
  const cars = await tx.selectFrom('cars').selectAll().where('ownerId', '=', owner.id).execute();
  const identity: Identity = { owner, cards, cars, tenures: await tenuresOf(tx, owner.id) };
  const piles = await pilesAtHome(tx, identity);
  const pileIds = piles.map(({ id }) => id);
  await checkNotCharging(tx, identity, pileIds);

  const words = [
    owner.name,
    ...cards.map(({ tag }) => tag),
    ...cars.flatMap(({ vin, plate }) => [vin, plate]),
    ...piles.map(({ address }) => address),
    ...(await eraseFromLifeCycle(tx, owner.id)),
  ];
  const scrub = scrubberOf(
    owner.phone,
    words.flatMap((word) => word ?? []),
    await otherNames(tx, identity),
  );
  // First, while orders still show the cards that tie them to the owner.
  await scrubTraces(tx, identity, scrub);
  await eraseFromOrders(tx, identity);
  await eraseFromPileRecords(tx, identity);
  await tx.deleteFrom('cards').where('ownerId', '=', owner.id).execute();
  await tx.deleteFrom('cars').where('ownerId', '=', owner.id).execute();
  // People name a pile after whose it is, or where it is.
  await tx
    .updateTable('piles')
    .set({ address: null, name: null, version: sql`version + 1` })
    .where(among('id', pileIds))
    .execute();
  await tx
    .updateTable('owners')
    .set({ name: ERASED_NAME, phone: '', note: null, erasedAtMs: Date.now(), version: owner.version + 1 })
    .where('id', '=', owner.id)
    .execute();
  return scrub;
}
