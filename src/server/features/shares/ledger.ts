import { sql } from 'kysely';
import type { LedgerCause, LedgerParty, ShareRole } from '../../../contract/shares/ledger';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import { insertRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';

// The only writer of the ledger. Each entry is a few lines that add up to zero, and no line is ever changed.

type Order = Row<'orders'>;
type Line = Omit<Row<'ledgerLines'>, 'id'>;
type Amount = Pick<Line, 'party' | 'personId' | 'debitFen'>;
type Booked = Omit<Line, 'atMs'>;

/** What an order's present guest has paid, and what its present host has been paid. */
export type Paid = Pick<Order, 'paidFen' | 'paidOutFen'>;

const isFromBill = ({ cause }: Booked): boolean => cause === 'bill' || cause === 'adjustment';

/** What a guest's order makes each party owe. Until it is finished, that is nothing. */
export function billedAmounts({ shareId, status, payerId, ownerId, amountFen, ownerFen }: Order): Amount[] {
  if (shareId === null || status !== 'finished' || amountFen === null || ownerFen === null) return [];
  return [
    { party: 'guest', personId: payerId, debitFen: amountFen },
    { party: 'host', personId: ownerId, debitFen: -ownerFen },
    { party: 'income', personId: null, debitFen: ownerFen - amountFen },
  ];
}

/** The amounts that lead from one set to another. */
function difference(from: Amount[], to: Amount[]): Amount[] {
  const signed = [...from.map((amount) => ({ ...amount, debitFen: -amount.debitFen })), ...to];
  return [...groupsOf(signed, ({ party, personId }) => `${party}:${personId}`).values()]
    .map((group) => ({ ...(group[0] as Amount), debitFen: totalFen(group) }))
    .filter(({ debitFen }) => debitFen !== 0);
}

function totalFen(amounts: Amount[]): number {
  return amounts.reduce((total, { debitFen }) => total + debitFen, 0);
}

function totalOf(amounts: Amount[], party: LedgerParty, personId: number | null): number {
  return totalFen(amounts.filter((amount) => amount.party === party && amount.personId === personId));
}

function bookedFor(tx: Db, orderIds: number[]): Promise<Booked[]> {
  return tx
    .selectFrom('ledgerLines')
    .select(['orderId', 'cause', 'party', 'personId', sql<number>`sum("debitFen")`.as('debitFen')])
    .where(amongMany(tx, 'orderId', orderIds))
    .groupBy(['orderId', 'cause', 'party', 'personId'])
    .execute();
}

function paidIn(booked: Booked[], { shareId, payerId, ownerId }: Order): Paid {
  const moved = shareId === null ? [] : booked.filter((line) => !isFromBill(line));
  return { paidFen: 0 - totalOf(moved, 'guest', payerId), paidOutFen: totalOf(moved, 'host', ownerId) };
}

export async function paidOn(tx: Db, order: Order): Promise<Paid> {
  return paidIn(await bookedFor(tx, [order.id]), order);
}

/** What a person owes the platform over one order. It is negative when the platform owes them. */
export async function owedOn(tx: Db, orderId: number, role: ShareRole, personId: number | null): Promise<number> {
  return totalOf(await bookedFor(tx, [orderId]), role, personId);
}

interface OrderChange {
  before: Order;
  after: Order;
}

function concernsLedger({ before, after }: OrderChange): boolean {
  if (before.shareId === null && after.shareId === null) return false;
  const partiesChanged = (['shareId', 'payerId', 'ownerId'] as const).some((field) => before[field] !== after[field]);
  // An order that was not stored before has a new id.
  const earlier = before.id === after.id ? billedAmounts(before) : [];
  return partiesChanged || difference(earlier, billedAmounts(after)).length > 0;
}

function billLines({ before, after }: OrderChange, booked: Booked[]): Line[] {
  const billed = booked.filter(isFromBill);
  const cause: LedgerCause = billed.length ? 'adjustment' : 'bill';
  const refundedAtMs = before.refundedAtMs === null ? after.refundedAtMs : null;
  const atMs = (billed.length ? refundedAtMs : after.endedAtMs) ?? Date.now();
  return difference(billed, billedAmounts(after)).map((amount) => ({ ...amount, orderId: after.id, cause, atMs }));
}

/**
 * Books what these changes do to guests' bills, in two statements for any number of orders, and in none when no guest's
 * bill is among them. Money stays with the person who paid or got it, so it returns the new paid figures of the orders
 * that now have another guest or host.
 */
export async function bookOrderChanges(tx: Db, all: OrderChange[]): Promise<(Paid & { id: number })[]> {
  const changes = all.filter(concernsLedger);
  if (!changes.length) return [];
  const orderIds = changes.map(({ after }) => after.id);
  const booked = groupsOf(await bookedFor(tx, orderIds), ({ orderId }) => orderId);
  const lines = changes.flatMap((change) => billLines(change, booked.get(change.after.id) ?? []));
  await insertRows(tx, 'ledgerLines', lines);
  return changes.flatMap(({ after }) => {
    const paid = paidIn(booked.get(after.id) ?? [], after);
    return paid.paidFen === after.paidFen && paid.paidOutFen === after.paidOutFen ? [] : { id: after.id, ...paid };
  });
}

type Payment = Row<'sharePayments'>;

export function roleIn({ kind }: Pick<Payment, 'kind'>): ShareRole {
  return kind === 'payout' ? 'host' : 'guest';
}

/** What a record adds to the platform's cash. */
export function cashFenOf({ kind, guestFen, ownerFen }: Pick<Payment, 'kind' | 'guestFen' | 'ownerFen'>): number {
  return kind === 'payout' ? 0 - ownerFen : guestFen;
}

export async function bookPayment(tx: Db, payment: Payment): Promise<void> {
  const { orderId, personId, atMs } = payment;
  const cause: LedgerCause = payment.reversesId !== null ? 'reversal' : payment.isDirect ? 'direct' : payment.kind;
  const entry = { orderId, atMs, cause };
  // The two records of a direct payment balance each other.
  const cash = payment.isDirect
    ? []
    : [{ ...entry, party: 'cash' as const, personId: null, debitFen: cashFenOf(payment) }];
  await insertRows(tx, 'ledgerLines', [
    ...cash,
    { ...entry, party: roleIn(payment), personId, debitFen: -cashFenOf(payment) },
  ]);
}
