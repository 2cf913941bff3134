import { DAY_MS } from '../../calendar/business-time';
import { addMonths, monthOf, monthStartMs } from '../../calendar/months';
import { addFinishedCharges } from '../features/orders/intake/finished-charges';
import { beginClosing, freezeNextOwners } from '../features/statements/closing';
import type { Change } from '../kernel/change';
import { addTransfer } from './after-sales';
import type { DemoPile } from './catch-up';
import { readDiaries, storeOpenCharges } from './catch-up';
import type { Household } from './households';
import { lastWorkingMs } from './households';
import { addChargesWithIncidents, planIncidents } from './incidents';
import { addSharePayments, addShares } from './shares';
import { actingAs } from './staff';

/** So many charges reach the store only after their month is closed, and become adjustments in the next. */
const LATE_CHARGES = 40;

/** Six months of charges, with what bears on them: a transfer, shares, closed months, incidents and a refund. */
export async function addHistory(change: Change, piles: DemoPile[]): Promise<void> {
  const { tx, zone, atMs } = change;
  const untilMs = (household: Household): number => lastWorkingMs(household, atMs);
  const { finished, states } = await readDiaries(tx, zone, piles, untilMs);
  const incidents = planIncidents(finished, states, atMs);
  // Owners and shares are dated records, so each charge finds those that were in force at its start.
  await addTransfer(change, piles, finished);
  await addShares(
    change,
    piles,
    finished.filter((charge) => !incidents.has(charge)),
  );

  // Every month but the last is closed.
  const lastMonth = addMonths(monthOf(atMs, zone), -1);
  const openFromMs = monthStartMs(lastMonth, zone);
  const inTime = finished.filter(({ start }) => start.atMs < openFromMs).slice(0, -LATE_CHARGES);
  await addFinishedCharges(tx, zone, inTime);
  await beginClosing(actingAs(change, 'admin', openFromMs + 2.4 * DAY_MS), addMonths(lastMonth, -1));
  while (await freezeNextOwners(change));

  await addChargesWithIncidents(change, finished.slice(inTime.length), incidents);
  await storeOpenCharges(tx, zone, states, untilMs);
  await addSharePayments(change, openFromMs);
}
