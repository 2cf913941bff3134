import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/shares/shares';
import type { GuestOrder, PaymentState } from '../../../contract/shares/shares';
import type { Actor } from '../../kernel/actor';
import { ordersWithinDays } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import { cashFenOf } from './ledger';
import { eitherIsNamed } from './queries';

export const hostOwesPart = sql<SqlBool>`(orders."paidOutFen" > orders."ownerFen"
  and exists (select 1 from "sharePayments" as direct where direct."orderId" = orders.id and direct."isDirect" = 1))`;

/** An order that is priced anew after its payment owes the difference. */
const paymentState = sql<PaymentState>`case
  when orders."refundedAtMs" is not null then 'refunded'
  when orders.status != 'finished' then 'unbilled'
  when orders."paidFen" != orders."amountFen" then 'unpaid'
  when ${hostOwesPart} then 'partDue'
  when orders."paidOutFen" != orders."ownerFen" then 'paid' else 'settled' end`;

export function visibleGuestOrders(db: Db, actor: Actor) {
  return db
    .selectFrom('orders')
    .innerJoin('piles', 'piles.id', 'orders.pileId')
    .leftJoin('owners as host', 'host.id', 'orders.ownerId')
    .leftJoin('owners as guest', 'guest.id', 'orders.payerId')
    .selectAll('orders')
    .select(['piles.code as pileCode', 'host.name as ownerName', 'guest.name as guestName', paymentState.as('state')])
    .where('orders.shareId', 'is not', null)
    .where(mayRead.orders(actor));
}

export type NamedGuestOrder = Row<'orders'> & Pick<GuestOrder, 'pileCode' | 'ownerName' | 'guestName' | 'state'>;

function showGuestOrder(row: NamedGuestOrder): GuestOrder {
  return { ...row, guestId: row.payerId, startedAt: isoOf(row.startedAtMs) };
}

const SPLIT_TOTALS = (['amountFen', 'ownerFen', 'platformFen'] as const).map((figure) =>
  sql<number>`coalesce(sum(${sql.ref(figure)}), 0)`.as(figure),
);

export async function listGuestOrders(
  { db, actor }: View,
  input: Given<typeof api.listGuestOrders>,
): Promise<OutputOf<typeof api.listGuestOrders>> {
  const { id, shareId, state, pileCode, name } = input;
  const orders = visibleGuestOrders(db, actor).where(
    allOf(
      equals('orders.id', id),
      equals('orders.shareId', shareId),
      state && sql`${paymentState} = ${state}`,
      pileCode && contains('piles.code', pileCode),
      name && eitherIsNamed(name),
      ordersWithinDays(input),
    ),
  );
  const page = await paginate(orders, input, {
    sorting: { startedAt: 'startedAtMs', amountFen: 'amountFen' },
    newestFirst: ['startedAtMs', 'orders.id'],
    show: showGuestOrder,
  });
  const billed = orders.clearSelect().select(SPLIT_TOTALS).where('orders.status', '=', 'finished');
  return { ...page, totals: await billed.executeTakeFirstOrThrow() };
}

export function visiblePayments(db: Db, actor: Actor) {
  return db
    .selectFrom('sharePayments')
    .innerJoin('orders', 'orders.id', 'sharePayments.orderId')
    .leftJoin('owners', 'owners.id', 'sharePayments.personId')
    .leftJoin('sharePayments as reversal', 'reversal.reversesId', 'sharePayments.id')
    .selectAll('sharePayments')
    .select(['owners.name as personName', 'reversal.id as reversedById'])
    .where(mayRead.orders(actor));
}

export function listSharePayments(
  { db, actor }: View,
  input: Given<typeof api.listSharePayments>,
): Promise<OutputOf<typeof api.listSharePayments>> {
  const payments = visiblePayments(db, actor).where(
    allOf(
      equals('sharePayments.orderId', input.orderId),
      equals('sharePayments.kind', input.kind),
      equals('sharePayments.personId', input.personId),
      input.name && nameContains('owners.name', input.name),
    ),
  );
  return paginate(payments, input, {
    newestFirst: ['sharePayments.atMs', 'sharePayments.id'],
    show: (row) => ({
      ...row,
      isDirect: !!row.isDirect,
      cashFen: row.isDirect ? 0 : cashFenOf(row),
      earnedFen: row.kind === 'payout' ? 0 : row.ownerFen,
      paidOutFen: row.kind === 'payout' ? row.ownerFen : 0,
      by: row.createdBy,
      at: isoOf(row.atMs),
    }),
  });
}
