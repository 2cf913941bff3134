import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/shares/ledger';
import type { Debt, ShareRole } from '../../../contract/shares/ledger';
import type { Actor } from '../../kernel/actor';
import { withinDays } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import { hostOwesPart } from './guest-orders';

/** A line goes by its order, so that every entry is seen whole or not at all, and what an actor sees balances. */
function visibleLedgerLines(db: Db, actor: Actor) {
  return db
    .selectFrom('ledgerLines')
    .innerJoin('orders', 'orders.id', 'ledgerLines.orderId')
    .where(mayRead.orders(actor));
}

export function listLedgerLines(
  { db, actor, zone }: View,
  input: Given<typeof api.listLedgerLines>,
): Promise<OutputOf<typeof api.listLedgerLines>> {
  const lines = visibleLedgerLines(db, actor)
    .leftJoin('owners', 'owners.id', 'ledgerLines.personId')
    .selectAll('ledgerLines')
    .select('owners.name as personName')
    .where(
      allOf(
        equals('personId', input.personId),
        equals('orderId', input.orderId),
        equals('party', input.party),
        equals('cause', input.cause),
        input.name && nameContains('owners.name', input.name),
        withinDays('ledgerLines.atMs', input, zone),
      ),
    );
  return paginate(lines, input, {
    newestFirst: ['ledgerLines.atMs', 'ledgerLines.id'],
    show: ({ debitFen, atMs, ...line }) => ({
      ...line,
      debitFen: debitFen > 0 ? debitFen : null,
      creditFen: debitFen < 0 ? -debitFen : null,
      at: isoOf(atMs),
    }),
  });
}

interface Narrowing {
  personId?: number | undefined;
  orderId?: number | undefined;
}

/** One row for each order, person and role whose lines do not add up to zero. */
function openDebts(db: Db, actor: Actor, { personId, orderId }: Narrowing = {}) {
  const net = sql<number>`sum("debitFen")`;
  return visibleLedgerLines(db, actor)
    .select(['orderId', 'personId', sql<ShareRole>`party`.as('role'), net.as('netFen')])
    .select(sql<number>`min("ledgerLines".id)`.as('id'))
    .where('personId', 'is not', null)
    .where(allOf(equals('personId', personId), equals('orderId', orderId)))
    .groupBy(['orderId', 'party', 'personId'])
    .having(sql<SqlBool>`${net} <> 0`)
    .as('debts');
}

const sumOf = (figure: string): RawBuilder<number> => sql`coalesce(sum(${sql.raw(figure)}), 0)`;
const OWING = [
  sumOf('case when "netFen" > 0 then "netFen" end').as('owesFen'),
  sumOf('case when "netFen" < 0 then -"netFen" end').as('isOwedFen'),
] as const;

async function ledgerTotals(db: Db, actor: Actor): Promise<OutputOf<typeof api.listBalances>['totals']> {
  const platform = visibleLedgerLines(db, actor).select([
    sumOf(`case when party = 'cash' then "debitFen" end`).as('cashFen'),
    sumOf(`case when party = 'income' then -"debitFen" end`).as('incomeFen'),
  ]);
  const people = db.selectFrom(openDebts(db, actor)).select(OWING);
  // One statement, so that a payment cannot fall between the two halves.
  return db
    .selectFrom([platform.as('platform'), people.as('people')])
    .selectAll()
    .executeTakeFirstOrThrow();
}

export async function listBalances(
  { db, actor }: View,
  input: Given<typeof api.listBalances>,
): Promise<OutputOf<typeof api.listBalances>> {
  const { name, standing } = input;
  const byPerson = db
    .selectFrom(openDebts(db, actor, input))
    .select(['personId', ...OWING, sumOf('"netFen"').as('netFen')])
    .groupBy('personId');
  const balances = db
    .selectFrom(byPerson.as('balances'))
    .innerJoin('owners', 'owners.id', 'balances.personId')
    .select(['owners.id', 'owners.name', 'owesFen', 'isOwedFen', 'netFen'])
    .where(allOf(name && nameContains('owners.name', name), standing && sql`${sql.ref(`${standing}Fen`)} > 0`));
  const page = await paginate(balances, input, {
    sorting: { owesFen: 'owesFen', isOwedFen: 'isOwedFen', netFen: 'netFen' },
    newestFirst: [sql`"owesFen" + "isOwedFen"`, 'owners.id'],
    show: (row) => row,
  });
  return { ...page, totals: await ledgerTotals(db, actor) };
}

const debtGround = sql<Debt['ground']>`case
  when orders."shareId" is null
    or debts."personId" != coalesce(case when debts.role = 'guest' then orders."payerId" else orders."ownerId" end, 0)
    then 'reassigned'
  when orders."refundedAtMs" is not null then 'refunded'
  when orders.status != 'finished' then 'unbilled'
  when debts.role = 'host' and ${hostOwesPart} then 'partDue' else 'billed' end`;

export function isOverpaid(role: ShareRole, owedFen: number): boolean {
  return role === 'guest' ? owedFen < 0 : owedFen > 0;
}

export function listDebts(
  { db, actor }: Pick<View, 'db' | 'actor'>,
  input: Given<typeof api.listDebts>,
): Promise<OutputOf<typeof api.listDebts>> {
  const overpaid = sql<SqlBool>`((debts.role = 'guest') = (debts."netFen" < 0))`;
  const debts = db
    .selectFrom(openDebts(db, actor, input))
    .innerJoin('orders', 'orders.id', 'debts.orderId')
    .innerJoin('owners', 'owners.id', 'debts.personId')
    .select(['debts.id', 'debts.orderId', 'debts.role', 'debts.netFen'])
    .select(['owners.id as personId', 'owners.name as personName', debtGround.as('ground')])
    .where(
      allOf(
        equals('debts.role', input.role),
        input.name && nameContains('owners.name', input.name),
        input.isOverpaid !== undefined && (input.isOverpaid ? overpaid : sql`not ${overpaid}`),
      ),
    );
  return paginate(debts, input, {
    newestFirst: ['debts.orderId', 'debts.id'],
    show: ({ netFen, ...debt }) => ({
      ...debt,
      owesFen: Math.max(netFen, 0),
      isOwedFen: Math.max(-netFen, 0),
      isOverpaid: isOverpaid(debt.role, netFen),
    }),
  });
}
