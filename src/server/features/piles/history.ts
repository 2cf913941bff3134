import { inForceAt } from '../../kernel/dated';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

export type Holding = Pick<Row<'ownerships'>, 'pileId' | 'fromMs' | 'ownerId' | 'isRetirement' | 'trialUntilMs'>;
export type TariffAssignment = Pick<Row<'pileTariffs'>, 'pileId' | 'fromMs' | 'tariffId'>;

/** By pile, oldest first. */
export async function holdingsOfPiles(db: Db, pileIds: number[]): Promise<Map<number, Holding[]>> {
  const rows = db.selectFrom('ownerships').select(['pileId', 'fromMs', 'ownerId', 'isRetirement', 'trialUntilMs']);
  return groupsOf(
    await rows
      .where(amongMany(db, 'pileId', pileIds))
      .orderBy('id')
      .execute(),
    ({ pileId }) => pileId,
  );
}

/** By pile, oldest first. */
export async function tariffsOfPiles(db: Db, pileIds: number[]): Promise<Map<number, TariffAssignment[]>> {
  const rows = db.selectFrom('pileTariffs').select(['pileId', 'fromMs', 'tariffId']);
  return groupsOf(
    await rows
      .where(amongMany(db, 'pileId', pileIds))
      .orderBy('id')
      .execute(),
    ({ pileId }) => pileId,
  );
}

/** Who held a pile at an instant, whether it had been retired by then, and whether it awaited its acceptance. */
export function holdingAt(
  holdings: Holding[],
  atMs: number,
): { ownerId: number | null; isRetired: boolean; isTrial: boolean } {
  const held = inForceAt(holdings, atMs);
  return {
    ownerId: held?.ownerId ?? null,
    isRetired: !!held?.isRetirement && held.fromMs <= atMs,
    isTrial: !!held?.trialUntilMs && atMs < held.trialUntilMs,
  };
}

/** A charge from a time when the pile had no tariff is priced by the next one that it gets. */
export function tariffAt(assignments: TariffAssignment[], atMs: number): number | null {
  const current = inForceAt(assignments, atMs);
  if (!current) return null;
  return assignments.slice(assignments.indexOf(current)).find(({ tariffId }) => tariffId !== null)?.tariffId ?? null;
}
