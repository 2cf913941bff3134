import { inForceAt } from '../../kernel/dated';
import type { Db } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';

const findOwnerships = precompiled((db, { pileId }: { pileId: number }) =>
  db.selectFrom('ownerships').select(['fromMs', 'ownerId', 'isRetirement']).where('pileId', '=', pileId).orderBy('id'),
);

const findTariffs = precompiled((db, { pileId }: { pileId: number }) =>
  db.selectFrom('pileTariffs').select(['fromMs', 'tariffId']).where('pileId', '=', pileId).orderBy('id'),
);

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
