import type { Rates } from '../../../pricing/tariff';
import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';

const findOwnerships = precompiled((db, { pileId }: { pileId: number }) =>
  db.selectFrom('ownerships').select(['fromMs', 'ownerId', 'isRetirement']).where('pileId', '=', pileId).orderBy('id'),
);

const findTariffs = precompiled((db, { pileId }: { pileId: number }) =>
  db.selectFrom('pileTariffs').select(['fromMs', 'tariffId']).where('pileId', '=', pileId).orderBy('id'),
);

const findVersions = precompiled((db, { tariffId }: { tariffId: number }) =>
  db.selectFrom('tariffVersions').selectAll().where('tariffId', '=', tariffId).orderBy('fromMs').orderBy('id'),
);

/** When a change made now begins. Piles stamp in whole seconds, so a charge in this very second is after it. */
export function effectiveNow(): number {
  return Math.floor(Date.now() / 1000) * 1000;
}

/** The row in force at an instant, of rows in time order. The first also covers all earlier time. */
export function inForceAt<Dated extends { fromMs: number }>(rows: Dated[], atMs: number): Dated | undefined {
  return rows.findLast(({ fromMs }) => fromMs <= atMs) ?? rows[0];
}

/** Who held a pile at an instant, and whether it had been retired by then. */
export async function holdingAt(
  db: Db,
  pileId: number,
  atMs: number,
): Promise<{ ownerId: number | null; isRetired: boolean }> {
  const rows = await findOwnerships(db, { pileId });
  const held = inForceAt(rows, atMs);
  return { ownerId: held?.ownerId ?? null, isRetired: !!held?.isRetirement && held.fromMs <= atMs };
}

/** A charge from a time when the pile had no tariff is priced by the next one that it gets. */
export async function tariffAt(db: Db, pileId: number, atMs: number): Promise<number | null> {
  const rows = await findTariffs(db, { pileId });
  const current = inForceAt(rows, atMs);
  return current ? (rows.slice(rows.indexOf(current)).find((row) => row.tariffId !== null)?.tariffId ?? null) : null;
}

export function versionsOf(db: Db, tariffId: number): Promise<Row<'tariffVersions'>[]> {
  return findVersions(db, { tariffId });
}

export function ratesOf(version: Pick<Row<'tariffVersions'>, 'rates'>): Rates {
  return JSON.parse(version.rates);
}
