import { EVERY_DAY } from '../../calendar/windows';
import { stickersFor } from '../features/owner-app/doorways';
import { askToCharge, inviteGuest } from '../features/owner-app/guests';
import { claimPayment, moneyOf } from '../features/owner-app/paying';
import { runningShares } from '../features/owner-app/reach';
import { becomeAppUser, customerWith } from '../features/owner-app/sessions';
import { exampleOwners } from '../features/owner-app/sign-in';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';

/** A host who uses the app, with a guest who has paid, a neighbour who asks, and an invitation for the family. */
export async function addAppUsers(change: Change, piles: DemoPile[]): Promise<void> {
  const { tx } = change;
  const shares = await runningShares(tx).where('protocol', '!=', 'ykc').execute();
  const share = shares.at(-1);
  const host = piles.find(({ row }) => row.id === share?.pileId);
  const asker = piles.find(
    ({ household, row }) =>
      household.city === host?.household.city && ![share?.ownerId, share?.guestId].includes(row.ownerId ?? 0),
  );
  if (!share || !asker?.row.ownerId) return;
  const { ownerId: hostId, guestId, pileId, pileCode: code } = share;
  const as = (ownerId: number): Change => change.as({ actor: customerWith(ownerId, 0) });
  for (const ownerId of [hostId, guestId, asker.row.ownerId]) await becomeAppUser(change, ownerId, 'zh');
  await exampleOwners.write(tx, [
    { role: 'host', ownerId: hostId },
    { role: 'guest', ownerId: guestId },
  ]);
  const [sticker] = (await stickersFor(change, { ids: [pileId] }, '')).list;
  await askToCharge(as(asker.row.ownerId), {
    pass: sticker?.url.split('/').at(-1) ?? '',
    note: '我住 3 栋，自己的车位在检修，想白天借用几次',
  });
  const always = { weekdays: EVERY_DAY, from: '00:00', to: '00:00', validUntil: null, unpaidLimitFen: null };
  await inviteGuest(as(hostId), { code, offer: { ...always, isFamily: true, serviceFee: '0' } });
  const [due] = (await moneyOf(tx, as(guestId).actor)).debts.flatMap(({ orders }) => orders);
  if (due) await claimPayment(as(guestId), { orderIds: [due.id], shownFen: due.dueFen });
}
