import { sql } from 'kysely';
import { dayOf, instantAt } from '../../../calendar/business-time';
import type { Change } from '../../kernel/change';
import { found } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { reveal } from '../owners/reveal';
import { hasOtherRegionsTariff, tariffForNewPile } from '../tariffs/regions';
import { checkNotCharging } from './charging';
import { findPile } from './find';
import { recordTrial } from './handover';
import { type ClosingReading, checkClosingReading, lastMeterWh } from './meter';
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

/**
 * A pile from stock got its tariff before anyone knew where it would stand. It takes its site's, unless it has one
 * that was chosen for it: any but the default that is not for other regions.
 */
async function tariffAtSite(db: Db, { id, tariffId, regionCode }: Pile, site: Site): Promise<number | undefined> {
  const ofSite = (await tariffForNewPile(db, site)) ?? undefined;
  if (tariffId === null) return ofSite;
  if (regionCode === site.regionCode) return undefined;
  const there = sql`(select cast(${site.regionCode} as text) as "regionCode", "tariffId" from piles where id = ${id})`;
  const { rows } = await sql`select 1 from ${there} as piles join tariffs on tariffs.id = piles."tariffId"
    where "isDefault" = 1 or ${hasOtherRegionsTariff}`.execute(db);
  return rows.length ? ofSite : undefined;
}

/** Gives a newly installed pile its site, its owner and its site's tariff. */
export async function installPile(
  change: Change,
  pile: Pile,
  site: Site,
  { departmentId, mountedAtMs }: { departmentId: number | null; mountedAtMs: number },
): Promise<void> {
  const { ownerId, regionCode, address } = site;
  const installedOn = dayOf(change.atMs, change.zone);
  const tariffId = await tariffAtSite(change.tx, pile, site);
  await updatePile(change, pile, { regionCode, address, ownerId, departmentId, installedOn, tariffId });
  if (pile.ownerId === null) await recordTrial(change, pile, mountedAtMs);
  await recordSite(change, pile.id, site, null);
}

/** `closingWh` is the meter on leaving the old site. Without it, the last reading stands in. */
export async function movePile(change: Change, pile: Pile, site: Site, reading: ClosingReading): Promise<void> {
  const { tx, zone } = change;
  const { id: pileId, ownerId, regionCode, address, installedOn } = pile;
  await checkNotCharging(tx, pileId);
  await checkClosingReading(change, pileId, reading);
  // A pile that was not installed through a work order has no record yet of the site that it leaves.
  if (!(await tx.selectFrom('pileSites').select('id').where('pileId', '=', pileId).executeTakeFirst())) {
    const fromMs = installedOn ? instantAt(installedOn, 0, zone) : pile.createdAtMs;
    await tx.insertInto('pileSites').values({ pileId, ownerId, regionCode, address, fromMs }).execute();
  }
  await updatePile(change, pile, { regionCode: site.regionCode, address: site.address });
  await recordSite(change, pileId, site, reading.closingWh ?? (await lastMeterWh(tx, pileId)));
  await change.emit('pileMoved', { pileId });
}

export async function revealAddress(
  change: Change,
  { id, reason }: { id: number; reason: string },
): Promise<{ value: string }> {
  const { code, address } = found(await findPile(change.tx, change.actor, id));
  return reveal(change, code, address, reason);
}
