import { addDays, DAY_MS, dayOf, instantAt } from '../../calendar/business-time';
import { isWithinHours } from '../../pricing/sharing';
import type { FinishedCharge } from '../features/orders/intake/finished-charges';
import { saveShare } from '../features/shares/edit';
import { recordMoney } from '../features/shares/payments';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { actingAs } from './staff';

const HOURS = { weekdays: [1, 2, 3, 4, 5], from: '09:00', to: '17:00' };
const SHARED_DAYS = 100;
const FEES = ['0.40', '0.30', '0.50', '0.35'];

async function addShare(
  change: Change,
  host: DemoPile,
  guest: DemoPile,
  serviceFee: string,
  charges: FinishedCharge[],
): Promise<void> {
  const { zone, atMs } = change;
  const validFrom = addDays(dayOf(atMs, zone), -SHARED_DAYS);
  const fromMs = instantAt(validFrom, 0, zone);
  const terms = { ...HOURS, validFrom, serviceFee, platformPercent: 10 };
  await saveShare(actingAs(change, 'editor', fromMs), {
    ...terms,
    pileCode: host.row.code,
    guestId: guest.row.ownerId ?? 0,
  });

  const guestsCharges = charges
    .filter(
      ({ pile, start }) => pile.id === host.row.id && start.atMs >= fromMs && isWithinHours(HOURS, zone, start.atMs),
    )
    .filter((_, index) => index % 4 === 0);
  for (const { start } of guestsCharges) start.tag = guest.household.tag ?? null;
}

/** Shares some piles with a neighbour, and puts the guest's card on some of `charges`, which are not stored yet. */
export async function addShares(change: Change, piles: DemoPile[], charges: FinishedCharge[]): Promise<void> {
  const hosts = piles.filter(
    ({ household: { habit, hour, trouble, installedDaysAgo } }) =>
      habit === 'shift' && hour > 10 && hour < 16 && !trouble && installedDaysAgo > SHARED_DAYS,
  );
  for (const [index, serviceFee] of FEES.entries()) {
    const host = hosts[index];
    const guest = piles
      .slice(index)
      .find(
        ({ household: { city, tag, installedDaysAgo }, row }) =>
          city === host?.household.city && tag && installedDaysAgo > SHARED_DAYS && row.id !== host.row.id,
      );
    if (host && guest) await addShare(change, host, guest, serviceFee, charges);
  }
}

/** Guests pay, and hosts are paid out. The last guest's order before `openFromMs`, in a closed month, is refunded. */
export async function addSharePayments(change: Change, openFromMs: number): Promise<void> {
  const orders = await change.tx
    .selectFrom('orders')
    .select(['id', 'startedAtMs'])
    .where('shareId', 'is not', null)
    .orderBy('id')
    .execute();
  for (const { id, startedAtMs } of orders) {
    for (const [kind, afterDays] of [
      ['payment', 6],
      ['payout', 16],
    ] as const) {
      const atMs = startedAtMs + afterDays * DAY_MS;
      if (atMs < change.atMs) await recordMoney(actingAs(change, 'editor', atMs), kind, { ids: [id] });
    }
  }

  const disputed = orders.findLast(({ startedAtMs }) => startedAtMs < openFromMs);
  const refund = actingAs(change, 'editor', openFromMs + 20.5 * DAY_MS);
  if (disputed) await recordMoney(refund, 'refund', { ids: [disputed.id], note: '邻居误刷卡，桩主同意退款' });
}
