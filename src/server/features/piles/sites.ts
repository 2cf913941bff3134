import { dayOf, instantAt } from '../../../calendar/business-time';
import type { Change } from '../../kernel/change';
import { found } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { reveal } from '../owners/reveal';
import { checkNotCharging } from './charging';
import { findPile } from './find';
import { lastMeterWh } from './handover';
import { updatePile } from './store';

type Pile = Row<'piles'>;

/** Where a work order has put a pile, and whose address that is. */
export type Site = Pick<Row<'pileSites'>, 'workOrderId' | 'ownerId' | 'regionCode' | 'address'>;

async function recordSite({ tx, atMs }: Change, pileId: number, site: Site, closingWh: number | null): Promise<void> {
  await tx
    .insertInto('pileSites')
    .values({ ...site, pileId, closingWh, fromMs: atMs })
    .execute();
}

/** Gives a newly installed pile its site and its owner. */
export async function installPile(change: Change, pile: Pile, site: Site, departmentId: number | null): Promise<void> {
  const { ownerId, regionCode, address } = site;
  const installedOn = dayOf(change.atMs, change.zone);
  await updatePile(change, pile, { regionCode, address, ownerId, departmentId, installedOn });
  await recordSite(change, pile.id, site, null);
}

/** `closingWh` is the meter on leaving the old site. Without it, the last reading stands in. */
export async function movePile(change: Change, pile: Pile, site: Site, closingWh: number | undefined): Promise<void> {
  const { tx, zone } = change;
  const { id: pileId, ownerId, regionCode, address, installedOn } = pile;
  await checkNotCharging(tx, pileId);
  // A pile that was not installed through a work order has no record yet of the site that it leaves.
  if (!(await tx.selectFrom('pileSites').select('id').where('pileId', '=', pileId).executeTakeFirst())) {
    const fromMs = installedOn ? instantAt(installedOn, 0, zone) : pile.createdAtMs;
    await tx.insertInto('pileSites').values({ pileId, ownerId, regionCode, address, fromMs }).execute();
  }
  await updatePile(change, pile, { regionCode: site.regionCode, address: site.address });
  await recordSite(change, pileId, site, closingWh ?? (await lastMeterWh(tx, pileId)));
  await change.emit('pileMoved', { pileId });
}

export async function revealAddress(
  change: Change,
  { id, reason }: { id: number; reason: string },
): Promise<{ value: string }> {
  const { code, address } = found(await findPile(change.tx, change.actor, id));
  return reveal(change, code, address, reason);
}
