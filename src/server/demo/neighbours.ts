import { addDays, DAY_MS, dayOf } from '../../calendar/business-time';
import { addMonths, monthOf, monthStartMs } from '../../calendar/months';
import { isWithinHours } from '../../pricing/sharing';
import { saveShare } from '../features/shares/edit';
import { recordMoney } from '../features/shares/payments';
import { beginClosing, freezeNextOwners } from '../features/statements/closing';
import { SYSTEM } from '../kernel/actor';
import type { Change } from '../kernel/change';
import { among } from '../platform/db/conditions';
import type { Row } from '../platform/db/database';
import type { DemoPile } from './history';

const HOURS = { weekdays: [1, 2, 3, 4, 5], from: '09:00', to: '17:00' };
const SHARED_DAYS = 100;
const FEES = ['0.40', '0.30', '0.50', '0.35'];
const LATE_ORDERS = 40;

/** Some of the host's daytime charges become the guest's, and the share, dated back, then bills them. */
async function addShare(work: Change, host: DemoPile, guest: DemoPile, serviceFee: string): Promise<Row<'orders'>[]> {
  const { tx, zone, atMs } = work;
  const validFrom = addDays(dayOf(atMs, zone), -SHARED_DAYS);
  const orders = tx.selectFrom('orders').selectAll().where('pileId', '=', host.row.id).where('day', '>=', validFrom);
  const theirs = (await orders.where('status', '=', 'finished').where('flags', '=', '[]').execute())
    .filter(({ startMethod, startedAtMs }) => startMethod !== 'remote' && isWithinHours(HOURS, zone, startedAtMs))
    .filter((_, index) => index % 4 === 0);
  const tag = guest.household.tag;
  await tx
    .updateTable('orders')
    .set({ startMethod: 'card', tag })
    .where(
      among(
        'id',
        theirs.map(({ id }) => id),
      ),
    )
    .execute();

  const terms = { ...HOURS, validFrom, serviceFee, platformPercent: 10 };
  const share = await saveShare(work, {
    ...terms,
    pileCode: host.row.code,
    guestId: guest.row.ownerId ?? 0,
  });
  await tx.updateTable('shares').set({ createdAtMs: share.fromMs }).where('id', '=', share.id).execute();
  return theirs;
}

/** Returns the guests' orders, oldest first. */
export async function addShares(work: Change, piles: DemoPile[]): Promise<Row<'orders'>[]> {
  const hosts = piles.filter(
    ({ household: { habit, hour, trouble, installedDaysAgo } }) =>
      habit === 'shift' && hour > 10 && hour < 16 && !trouble && installedDaysAgo > SHARED_DAYS,
  );
  const orders: Row<'orders'>[] = [];
  for (const [index, serviceFee] of FEES.entries()) {
    const host = hosts[index];
    const guest = piles
      .slice(index)
      .find(
        ({ household: { city, tag, installedDaysAgo }, row }) =>
          city === host?.household.city && tag && installedDaysAgo > SHARED_DAYS && row.id !== host.row.id,
      );
    if (host && guest) orders.push(...(await addShare(work, host, guest, serviceFee)));
  }

  for (const { id, startedAtMs } of orders) {
    for (const [kind, afterDays] of [
      ['payment', 6],
      ['payout', 16],
    ] as const) {
      const atMs = startedAtMs + afterDays * DAY_MS;
      if (atMs < work.atMs) await recordMoney(work.as({ atMs }), kind, [id], null);
    }
  }
  return orders.sort((a, b) => a.startedAtMs - b.startedAtMs);
}

/** Closes all but the last month, which then has adjustments: orders that came late, and a refund. */
export async function closeMonths(work: Change, guestOrders: Row<'orders'>[]): Promise<void> {
  const { tx, zone, atMs } = work;
  const lastMonth = addMonths(monthOf(atMs, zone), -1);
  const openFromMs = monthStartMs(lastMonth, zone);
  const lastOrders = await tx
    .selectFrom('orders')
    .select('id')
    .where('status', '=', 'finished')
    .where('startedAtMs', '<', openFromMs)
    .orderBy('startedAtMs', 'desc')
    .limit(LATE_ORDERS)
    .execute();
  const late = tx.updateTable('orders').where(
    among(
      'id',
      lastOrders.map(({ id }) => id),
    ),
  );

  await late.set({ status: 'charging' }).execute();
  await beginClosing(
    work.as({ actor: { ...SYSTEM, name: 'admin' }, atMs: openFromMs + 2.4 * DAY_MS }),
    addMonths(lastMonth, -1),
  );
  while (await freezeNextOwners(work));
  await late.set({ status: 'finished' }).execute();

  const disputed = guestOrders.findLast(({ startedAtMs }) => startedAtMs < openFromMs);
  const refundedAtMs = openFromMs + 20.5 * DAY_MS;
  if (disputed) await recordMoney(work.as({ atMs: refundedAtMs }), 'refund', [disputed.id], '邻居误刷卡，桩主同意退款');
}
