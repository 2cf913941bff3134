import { cycleOf } from '../../../../pricing/tiers';
import type { Db } from '../../../platform/db/database';
import type { PricedEdit } from './save-orders';
import { type Revision, usageBefore } from './tier-usage';
import { withUsage } from './work-out';

/** Completes the bills of those edits that are under tiers. With none among them, it takes no statement. */
export async function withSurcharges(db: Db, zone: string, edits: PricedEdit[]): Promise<PricedEdit[]> {
  if (!edits.some(({ workedOut }) => workedOut?.tiered)) return edits;
  const batch = edits.map(
    ({ order, facts, workedOut }): Revision => ({ order, after: { ...order, ...facts, ...workedOut?.figures } }),
  );
  const asked = edits.flatMap((edit, index) => {
    const tiered = edit.workedOut?.tiered;
    return tiered ? { edit, revision: batch[index] as Revision, cycle: cycleOf(tiered.tiers, tiered.day) } : [];
  });
  const usage = await usageBefore(db, zone, asked, batch);
  const usedWh = new Map(asked.map(({ edit }, index) => [edit, usage[index] ?? 0]));
  return edits.map((edit) => {
    const { order, facts, workedOut } = edit;
    return { ...edit, workedOut: workedOut && withUsage({ ...order, ...facts }, workedOut, usedWh.get(edit) ?? 0) };
  });
}
