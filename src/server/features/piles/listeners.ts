import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import { loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { allOf, among, contains } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { pileIdsAtHome } from '../owners/erasure/identity';
import type { Erasure, ErasureRequest } from '../owners/events';
import { linesAboutTheirPiles } from './log-lines';

async function addAddresses({ tx }: Change, { identity, knownBy }: ErasureRequest): Promise<void> {
  const atHome = tx
    .selectFrom('piles')
    .select('address')
    .where(among('id', pileIdsAtHome(identity)));
  const past = tx.selectFrom('pileSites').select('address').where('ownerId', '=', identity.owner.id);
  for (const { address } of await atHome.union(past).execute()) knownBy(address);
}

/** A pile that they sold may still be named after them. If its buyer is a namesake, the name is the buyer's. */
async function eraseFromSoldPiles(tx: Db, { identity, scrub }: Erasure): Promise<void> {
  const namesakes = tx.selectFrom('owners').select('id').where('name', '=', identity.owner.name);
  const sold = allOf(
    among(
      'id',
      identity.tenures.map(({ pileId }) => pileId),
    ),
    sql`"ownerId" not in ${namesakes}`,
  );
  await scrubColumn(tx, 'piles', 'name', sold, scrub);
  const aboutSold = sql<SqlBool>`subject in (select code from piles where ${sold})`;
  await scrubLog(tx, allOf(loggedUnder('pile'), aboutSold, contains('detail', '"name":{')), scrub);
}

async function eraseFromPiles({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
  await eraseFromSoldPiles(tx, { identity, scrub });
  for (const { pileId, fromMs, untilMs } of identity.tenures) {
    // A change of owner is about the seller too, so the one that ends a tenure is included.
    const changes = sql<SqlBool>`"pileId" = ${pileId} and "fromMs" between ${fromMs} and ${untilMs}`;
    await scrubColumn(tx, 'ownerships', 'reason', changes, scrub);
  }
  const mended = sql<SqlBool>`${identity.owner.id} in ("sellerId", "buyerId")`;
  await scrubColumn(tx, 'handoverCorrections', 'reason', mended, scrub);
  await scrubLog(tx, await linesAboutTheirPiles(tx, identity), scrub, ['name', 'address']);
  await tx.updateTable('pileSites').set({ address: null }).where('ownerId', '=', identity.owner.id).execute();
  // People name a pile after whose it is, or where it is.
  await tx
    .updateTable('piles')
    .set({ address: null, name: null, version: sql`version + 1` })
    .where(among('id', pileIdsAtHome(identity)))
    .execute();
}

export const pileListeners: Listeners = { erasureRequested: addAddresses, ownerErased: eraseFromPiles };
