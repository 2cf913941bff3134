import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import { scrubColumn, scrubLog } from '../../kernel/erasure';
import { among } from '../../platform/db/conditions';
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

async function eraseFromPiles({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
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
