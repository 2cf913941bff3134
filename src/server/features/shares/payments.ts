import type { Text } from '../../../contract/kernel/text';
import type { PaymentKind } from '../../../contract/shares/shares';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import type { NamedGuestOrder } from './guest-orders';
import { visibleGuestOrders } from './guest-orders';

type Figures = Pick<Row<'sharePayments'>, 'guestFen' | 'ownerFen' | 'platformFen'>;

const WHY_NOT: Record<NamedGuestOrder['state'], Text> = {
  unbilled: { zh: '还没有出账', en: 'has not been billed yet' },
  unpaid: { zh: '还没有收款', en: 'has not been paid yet' },
  paid: { zh: '已经收款', en: 'has already been paid' },
  settled: { zh: '已经结清', en: 'has already been settled' },
  refunded: { zh: '已经退款', en: 'has been refunded' },
};

function isAllowed(kind: PaymentKind, { state, paidFen }: NamedGuestOrder): boolean {
  if (kind === 'refund') return paidFen > 0 && state !== 'refunded';
  return state === (kind === 'payment' ? 'unpaid' : 'paid');
}

/** The split of what the guest has paid so far, whatever the order costs by now. */
async function paidSoFar(tx: Db, orderId: number): Promise<Figures> {
  const payments = await tx
    .selectFrom('sharePayments')
    .selectAll()
    .where('orderId', '=', orderId)
    .where('kind', '=', 'payment')
    .execute();
  const sum = (figure: keyof Figures): number => payments.reduce((total, payment) => total + payment[figure], 0);
  return { guestFen: sum('guestFen'), ownerFen: sum('ownerFen'), platformFen: sum('platformFen') };
}

/** The money that changes hands now: what is due, less what has moved before. */
async function figuresOf(tx: Db, kind: PaymentKind, order: Row<'orders'>): Promise<Figures> {
  const [amountFen, ownerFen] = [order.amountFen ?? 0, order.ownerFen ?? 0];
  if (kind === 'payout') return { guestFen: 0, ownerFen: ownerFen - order.paidOutFen, platformFen: 0 };
  const paid = await paidSoFar(tx, order.id);
  const [guestTotal, ownerTotal] = kind === 'payment' ? [amountFen, ownerFen] : [0, 0];
  return {
    guestFen: guestTotal - paid.guestFen,
    ownerFen: ownerTotal - paid.ownerFen,
    platformFen: guestTotal - ownerTotal - paid.platformFen,
  };
}

/** Records, for each order, the guest's payment, the payout to its host, or a refund. */
export async function recordMoney(
  { tx, actor, atMs, audit, emit }: Change,
  kind: PaymentKind,
  orderIds: number[],
  typedNote: string | null | undefined,
): Promise<void> {
  const note = typedNote && withoutIdNumbers(typedNote);
  for (const orderId of new Set(orderIds)) {
    const order = found(await visibleGuestOrders(tx, actor).where('orders.id', '=', orderId).executeTakeFirst());
    if (!isAllowed(kind, order)) {
      const { zh, en } = WHY_NOT[order.state];
      throw new Refusal(409, 'paymentOutOfTurn', { zh: `订单 ${orderId} ${zh}`, en: `Order ${orderId} ${en}` });
    }
    const figures = await figuresOf(tx, kind, order);
    await tx
      .insertInto('sharePayments')
      .values({ ...figures, orderId, kind, atMs, note, createdBy: actor.name })
      .execute();
    await emit('shareMoneyMoved', { kind, order });
    audit({ subject: `#${orderId}`, detail: figures });
  }
}
