import { type SqlBool, sql } from 'kysely';
import { DAY_MS } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/owner-app/sharing';
import type { MyDebt } from '../../../contract/owner-app/sharing';
import { fenToYuan } from '../../../pricing/money';
import type { Actor } from '../../kernel/actor';
import { ownerIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { groupsOf } from '../../platform/db/bulk-rows';
import { upsertRows } from '../../platform/db/bulk-writes';
import { allOf, among, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { deleteStoredFiles, demandPicture, fileUrl, storeFile } from '../files/store';
import type { NamedGuestOrder } from '../shares/guest-orders';
import { hostOwesPart, visibleGuestOrders, visiblePayments } from '../shares/guest-orders';
import { checkShown, recordDirectPayments, reversePayment } from '../shares/payments';
import { tellOwner } from './notices';

// The platform holds no money: a guest pays the host directly and says so, and the host confirms it.

/** A host can undo a confirmation for this long. After that, staff can. */
const UNDO_MS = 7 * DAY_MS;
const MAX_UNPAID = 500;

const dueFenOf = ({ amountFen, paidFen }: Row<'orders'>): number => (amountFen ?? 0) - paidFen;

function unpaidOrders(db: Db, actor: Actor) {
  return visibleGuestOrders(db, actor)
    .where('orders.status', '=', 'finished')
    .where('orders.refundedAtMs', 'is', null)
    .whereRef('orders.paidFen', '!=', 'orders.amountFen');
}

export async function collectionUrlOf(db: Db, ownerId: number): Promise<string | null> {
  const user = await db
    .selectFrom('appUsers')
    .select('collectionFileId')
    .where('ownerId', '=', ownerId)
    .executeTakeFirst();
  return user?.collectionFileId ? fileUrl(user.collectionFileId) : null;
}

export async function deleteCollectionCode(tx: Db, ownerId: number): Promise<void> {
  const user = await tx
    .selectFrom('appUsers')
    .select('collectionFileId')
    .where('ownerId', '=', ownerId)
    .executeTakeFirst();
  await tx.updateTable('appUsers').set({ collectionFileId: null }).where('ownerId', '=', ownerId).execute();
  await deleteStoredFiles(tx, user?.collectionFileId ? [user.collectionFileId] : []);
}

export async function saveCollectionCode({ tx, actor }: Change, { bytes }: Upload): Promise<void> {
  demandPicture(bytes, { zh: '请上传收款码的图片', en: 'Send a picture of the collection code' });
  await deleteCollectionCode(tx, ownerIdOf(actor));
  const { id } = await storeFile(tx, null, { name: 'collection-code', bytes });
  await tx.updateTable('appUsers').set({ collectionFileId: id }).where('ownerId', '=', ownerIdOf(actor)).execute();
}

async function debtsOf(db: Db, actor: Actor): Promise<MyDebt[]> {
  const ownerId = ownerIdOf(actor);
  const unpaid = await unpaidOrders(db, actor)
    .leftJoin('paymentClaims as claim', (join) =>
      join.onRef('claim.orderId', '=', 'orders.id').onRef('claim.guestId', '=', 'orders.payerId'),
    )
    .select('claim.amountFen as claimedFen')
    .orderBy('orders.startedAtMs')
    .limit(MAX_UNPAID)
    .execute();
  const debts: MyDebt[] = [];
  for (const orders of groupsOf(unpaid, (order) => `${order.ownerId} ${order.payerId}`).values()) {
    const { ownerId: hostId, payerId, ownerName, guestName } = found(orders[0]);
    const isHost = hostId === ownerId;
    const personId = (isHost ? payerId : hostId) ?? 0;
    debts.push({
      personId,
      isErased: !!(await findRecord(db, 'owners', personId))?.erasedAtMs,
      role: isHost ? 'host' : 'guest',
      personName: (isHost ? guestName : ownerName) ?? '',
      url: isHost ? null : await collectionUrlOf(db, hostId ?? 0),
      orders: orders.map((order) => ({
        ...order,
        startedAt: isoOf(order.startedAtMs),
        dueFen: dueFenOf(order),
        isClaimed: order.claimedFen === dueFenOf(order),
      })),
    });
  }
  return debts;
}

function undoable(db: Db, actor: Actor) {
  return (
    visiblePayments(db, actor)
      .where('orders.ownerId', '=', ownerIdOf(actor))
      .where('sharePayments.createdBy', '=', actor.name)
      .where('sharePayments.kind', '=', 'payment')
      .where('sharePayments.reversesId', 'is', null)
      .where('reversal.id', 'is', null)
      // Once the platform has had its part, only staff can take the payment back.
      .where(sql<SqlBool>`(orders."paidOutFen" != orders."ownerFen" or orders."platformFen" = 0)`)
      .where('sharePayments.atMs', '>', Date.now() - UNDO_MS)
  );
}

export async function moneyOf(
  db: Db,
  actor: Actor,
): Promise<Pick<OutputOf<typeof api.sharing>, 'debts' | 'received' | 'platformDueFen'>> {
  const received = await undoable(db, actor).orderBy('sharePayments.id', 'desc').limit(MAX_UNPAID).execute();
  const { platformDueFen } = await db
    .selectFrom('orders')
    .select(sql<number>`coalesce(sum("paidOutFen" - "ownerFen"), 0)`.as('platformDueFen'))
    .where('ownerId', '=', ownerIdOf(actor))
    .where('shareId', 'is not', null)
    .whereRef('paidFen', '=', 'amountFen')
    .where(hostOwesPart)
    .executeTakeFirstOrThrow();
  return {
    debts: await debtsOf(db, actor),
    received: received.map((payment) => ({ ...payment, amountFen: payment.guestFen, at: isoOf(payment.atMs) })),
    platformDueFen,
  };
}

/** These orders, if all are between the actor on this side and someone else, and still unpaid. */
async function ordersBetween(
  { tx, actor }: Change,
  orderIds: number[],
  side?: 'ownerId' | 'payerId',
): Promise<NamedGuestOrder[]> {
  const theirs = allOf(among('orders.id', orderIds), side && equals(`orders.${side}`, ownerIdOf(actor)));
  const orders = await visibleGuestOrders(tx, actor).where(theirs).execute();
  found(orders.length === new Set(orderIds).size || undefined);
  if (orders.every(({ state }) => state === 'unpaid')) return orders;
  throw new Refusal(409, 'paymentOutOfTurn', {
    zh: '其中有的充电已不是待付款，请刷新后再试',
    en: 'Some of these charges are no longer unpaid. Look again',
  });
}

async function tellEach(
  tx: Db,
  orders: Row<'orders'>[],
  side: 'ownerId' | 'payerId',
  words: (yuan: string) => Text,
): Promise<void> {
  for (const [ownerId, theirs] of groupsOf(orders, (order) => order[side] ?? 0)) {
    const yuan = fenToYuan(Math.abs(theirs.reduce((sum, order) => sum + dueFenOf(order), 0)));
    await tellOwner(tx, ownerId, { kind: 'money', text: words(yuan), link: '/sharing' });
  }
}

export async function claimPayment(change: Change, { orderIds, shownFen }: Given<typeof api.claimPaid>): Promise<void> {
  const orders = await ordersBetween(change, orderIds, 'payerId');
  const claims = orders.map((order) => ({
    orderId: order.id,
    guestId: ownerIdOf(change.actor),
    amountFen: dueFenOf(order),
  }));
  checkShown(
    shownFen,
    claims.reduce((sum, { amountFen }) => sum + amountFen, 0),
  );
  await upsertRows(change.tx, 'paymentClaims', ['orderId'], claims);
  await tellEach(change.tx, orders, 'ownerId', (yuan) => ({
    zh: `邻居已付 ${yuan} 元，请确认`,
    en: `Confirm ¥${yuan} from a guest`,
  }));
}

export async function dropPaymentClaim(change: Change, orderIds: number[]): Promise<void> {
  const orders = await ordersBetween(change, orderIds);
  const dropped = await change.tx
    .deleteFrom('paymentClaims')
    .where(among('orderId', orderIds))
    .returning('orderId')
    .execute();
  const denied = orders.filter(
    ({ id, ownerId }) => ownerId === ownerIdOf(change.actor) && dropped.some(({ orderId }) => orderId === id),
  );
  await tellEach(change.tx, denied, 'payerId', (yuan) => ({
    zh: `桩主还没有收到 ${yuan} 元`,
    en: `¥${yuan} has not arrived`,
  }));
}

export async function confirmPayment(
  change: Change,
  { orderIds, shownFen }: Given<typeof api.confirmPaid>,
): Promise<void> {
  const orders = await ordersBetween(change, orderIds, 'ownerId');
  await recordDirectPayments(change, orderIds, shownFen);
  await tellEach(change.tx, orders, 'payerId', (yuan) => ({
    zh: `桩主已确认结清 ${yuan} 元`,
    en: `¥${yuan} is settled`,
  }));
}

export async function undoConfirmation(change: Change, id: number): Promise<void> {
  const payment = found(await undoable(change.tx, change.actor).where('sharePayments.id', '=', id).executeTakeFirst());
  await reversePayment(change, payment, '桩主撤销 (undone by the host)');
  const yuan = fenToYuan(Math.abs(payment.guestFen));
  const text = { zh: `桩主撤销了 ${yuan} 元的收款确认`, en: `¥${yuan} is open again` };
  await tellOwner(change.tx, payment.personId ?? 0, { kind: 'money', text, link: '/sharing' });
}
