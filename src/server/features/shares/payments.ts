import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/shares/shares';
import type { PaymentKind } from '../../../contract/shares/shares';
import { fenToYuan } from '../../../pricing/money';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { found, Refusal } from '../../kernel/refusal';
import { mayRead } from '../../kernel/visibility';
import type { Bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { isOverpaid } from './balances';
import type { NamedGuestOrder } from './guest-orders';
import { visibleGuestOrders, visiblePayments } from './guest-orders';
import { billedAmounts, bookPayment, cashFenOf, owedOn, paidOn, roleIn } from './ledger';

type Order = Row<'orders'>;
type Payment = Row<'sharePayments'>;
type Figures = Pick<Payment, 'guestFen' | 'ownerFen' | 'platformFen'>;
type NewPayment = Figures & Pick<Payment, 'kind' | 'personId'> & { reversesId?: number; isDirect?: Bit };

const WHY_NOT: Record<NamedGuestOrder['state'], Text> = {
  unbilled: { zh: '还没有出账', en: 'has not been billed yet' },
  unpaid: { zh: '还没有收款', en: 'has not been paid yet' },
  paid: { zh: '已经收款', en: 'has already been paid' },
  settled: { zh: '已经结清', en: 'has already been settled' },
  partDue: { zh: '已由邻居直接付给桩主', en: 'was paid straight to the host' },
  refunded: { zh: '已经退款', en: 'has been refunded' },
};

function outOfTurn(orderId: number, { zh, en }: Text): Refusal {
  return new Refusal(409, 'paymentOutOfTurn', { zh: `订单 ${orderId} ${zh}`, en: `Order ${orderId} ${en}` });
}

function isAllowed(kind: PaymentKind, { state, paidFen }: NamedGuestOrder): boolean {
  if (kind === 'refund') return paidFen > 0 && state !== 'refunded';
  return state === (kind === 'payment' ? 'unpaid' : 'paid');
}

export function checkShown(shownFen: number | undefined, dueFen: number): void {
  if (shownFen === undefined || shownFen === dueFen) return;
  const [shown, due] = [shownFen, dueFen].map(fenToYuan);
  throw new Refusal(409, 'figuresChanged', {
    zh: `金额已从 ${shown} 元变为 ${due} 元，本次未登记。请关闭后重新打开，核对新的金额`,
    en: `The amount has changed from ¥${shown} to ¥${due}, so nothing was recorded. Open this again and check the new amount`,
  });
}

/** What has moved between the platform and one person over an order, whatever the order costs by now. */
async function movedSoFar(tx: Db, orderId: number, side: Pick<Payment, 'kind' | 'personId'>): Promise<Figures> {
  const all = await tx.selectFrom('sharePayments').selectAll().where('orderId', '=', orderId).execute();
  const theirs = all.filter((payment) => payment.personId === side.personId && roleIn(payment) === roleIn(side));
  const sum = (figure: keyof Figures): number => theirs.reduce((total, payment) => total + payment[figure], 0);
  return { guestFen: sum('guestFen'), ownerFen: sum('ownerFen'), platformFen: sum('platformFen') };
}

/** The money that changes hands now: what the order bills this person, less what has moved before. */
async function nextPayment(tx: Db, order: Order, kind: PaymentKind, personId: number | null): Promise<NewPayment> {
  const role = roleIn({ kind });
  const isBilled =
    kind !== 'refund' && billedAmounts(order).some((amount) => amount.party === role && amount.personId === personId);
  const [amountFen, hostFen] = isBilled ? [order.amountFen ?? 0, order.ownerFen ?? 0] : [0, 0];
  const moved = await movedSoFar(tx, order.id, { kind, personId });
  const ownerFen = hostFen - moved.ownerFen;
  if (role === 'host') return { kind, personId, guestFen: 0, ownerFen, platformFen: 0 };
  const guestFen = amountFen - moved.guestFen;
  return { kind, personId, guestFen, ownerFen, platformFen: guestFen - ownerFen };
}

/** The amount as people say it: what the guest pays, what the host is paid, or what is refunded. */
function faceFenOf(payment: NewPayment): number {
  return payment.kind === 'payment' ? cashFenOf(payment) : -cashFenOf(payment);
}

async function store(
  change: Change,
  order: Order,
  payment: NewPayment,
  note: string | null | undefined,
): Promise<void> {
  const { tx, actor, atMs } = change;
  const stored = await tx
    .insertInto('sharePayments')
    .values({ ...payment, orderId: order.id, atMs, note: note && withoutIdNumbers(note), createdBy: actor.name })
    .returningAll()
    .executeTakeFirstOrThrow();
  await bookPayment(tx, stored);
  const isRefunded = stored.kind === 'refund' ? stored.reversesId === null : undefined;
  await change.emit('shareMoneyMoved', { order, paid: await paidOn(tx, order), isRefunded });
  const { guestFen, ownerFen, platformFen } = stored;
  change.audit({ subject: `#${order.id}`, detail: { guestFen, ownerFen, platformFen } });
}

/** Records, for each order, the guest's payment, the payout to its host, or a refund. */
export async function recordMoney(
  change: Change,
  kind: PaymentKind,
  { ids, note, shownFen }: Given<typeof api.recordPayments>,
): Promise<void> {
  const { tx, actor } = change;
  let totalFen = 0;
  for (const orderId of new Set(ids)) {
    const order = found(await visibleGuestOrders(tx, actor).where('orders.id', '=', orderId).executeTakeFirst());
    if (!isAllowed(kind, order)) throw outOfTurn(orderId, WHY_NOT[order.state]);
    const payment = await nextPayment(tx, order, kind, kind === 'payout' ? order.ownerId : order.payerId);
    await store(change, order, payment, note);
    totalFen += faceFenOf(payment);
  }
  checkShown(shownFen, totalFen);
}

/** Records that guests paid the host what they owed for these orders, or got back from the host what they had overpaid. */
export async function recordDirectPayments(change: Change, ids: number[], shownFen: number): Promise<void> {
  const { tx, actor } = change;
  let totalFen = 0;
  for (const orderId of new Set(ids)) {
    const order = found(await visibleGuestOrders(tx, actor).where('orders.id', '=', orderId).executeTakeFirst());
    if (order.state !== 'unpaid') throw outOfTurn(orderId, WHY_NOT[order.state]);
    const payment = await nextPayment(tx, order, 'payment', order.payerId);
    const payout = {
      kind: 'payout',
      personId: order.ownerId,
      guestFen: 0,
      ownerFen: payment.guestFen,
      platformFen: 0,
    } as const;
    for (const half of [payment, payout]) await store(change, order, { ...half, isDirect: 1 }, null);
    totalFen += payment.guestFen;
  }
  checkShown(shownFen, totalFen);
}

/** Any order, since one that is no longer a guest's may still hold their money. */
async function orderWithMoney({ tx, actor }: Change, id: number): Promise<Order> {
  return found(
    await tx.selectFrom('orders').selectAll().where('id', '=', id).where(mayRead.orders(actor)).executeTakeFirst(),
  );
}

/** Records that a guest got back what they had paid too much, or that a host gave back what they had been. */
export async function payBack(change: Change, input: Given<typeof api.recordPayBack>): Promise<void> {
  const { orderId, role, personId } = input;
  const order = await orderWithMoney(change, orderId);
  const owedFen = await owedOn(change.tx, orderId, role, personId);
  if (!isOverpaid(role, owedFen))
    throw outOfTurn(orderId, { zh: '没有此人多收或多付的款项', en: 'has nothing overpaid by or to this person' });
  checkShown(input.shownFen, Math.abs(owedFen));
  const payment = await nextPayment(change.tx, order, role === 'guest' ? 'payment' : 'payout', personId);
  await store(change, order, payment, input.note);
}

type RecordedPayment = Payment & { reversedById: number | null };

export async function findPayment({ tx, actor }: Change, id: number): Promise<RecordedPayment> {
  return found(await visiblePayments(tx, actor).where('sharePayments.id', '=', id).executeTakeFirst());
}

function notReversible(text: Text): Refusal {
  return new Refusal(409, 'notReversible', text);
}

/** Undoes a record that was made by mistake, by adding its opposite. A refunded order is then billed again. */
export async function reversePayment(change: Change, mistake: RecordedPayment, reason: string): Promise<void> {
  await reverseRecord(change, mistake, reason);
  if (!mistake.isDirect) return;
  // The payout of a direct payment is stored right after it.
  const others = visiblePayments(change.tx, change.actor).where('sharePayments.orderId', '=', mistake.orderId);
  const isPayout = mistake.kind === 'payout';
  const nearest = others
    .where('sharePayments.id', isPayout ? '<' : '>', mistake.id)
    .orderBy('sharePayments.id', isPayout ? 'desc' : 'asc');
  await reverseRecord(change, await nearest.limit(1).executeTakeFirstOrThrow(), reason);
}

async function reverseRecord(change: Change, mistake: RecordedPayment, reason: string): Promise<void> {
  const { tx } = change;
  if (mistake.reversedById !== null)
    throw notReversible({ zh: '此记录已经冲销', en: 'This record is already reversed' });
  if (mistake.reversesId !== null) {
    throw notReversible({
      zh: '冲销记录不能再冲销，请重新登记原来的款项',
      en: 'A reversal cannot be reversed. Record the money again instead',
    });
  }
  const { id, orderId, kind, personId, isDirect } = mistake;
  const moved = await movedSoFar(tx, orderId, mistake);
  const figure = kind === 'payout' ? 'ownerFen' : 'guestFen';
  if (moved[figure] < mistake[figure]) {
    throw notReversible({
      zh: '这笔钱之后已登记退回，请先冲销那条记录',
      en: 'This money was later recorded as given back. Reverse that record first',
    });
  }
  const opposite = {
    guestFen: 0 - mistake.guestFen,
    ownerFen: 0 - mistake.ownerFen,
    platformFen: 0 - mistake.platformFen,
  };
  await store(
    change,
    await orderWithMoney(change, orderId),
    { ...opposite, kind, personId, isDirect, reversesId: id },
    reason,
  );
}
