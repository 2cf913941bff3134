import type { Schema } from './schema';

/** Adds the ledger of guests' orders, and fills it from the orders and payments that are stored. */
export async function ledger({ id, run }: Schema): Promise<void> {
  await run(`
    alter table "sharePayments" add column "personId" bigint references owners (id);
    alter table "sharePayments" add column "reversesId" bigint;
    create unique index share_payments_reversal on "sharePayments" ("reversesId") where "reversesId" is not null;
    create index share_payments_person on "sharePayments" ("personId");
    update "sharePayments" set "personId" = (
      select case when "sharePayments".kind = 'payout' then orders."ownerId" else orders."payerId" end
      from orders where orders.id = "sharePayments"."orderId"
    );

    create table "ledgerLines" (
      id ${id},
      "orderId" bigint not null references orders (id),
      cause text not null,
      party text not null,
      "personId" bigint references owners (id),
      "debitFen" bigint not null,
      "atMs" bigint not null
    );
    create index ledger_lines_order on "ledgerLines" ("orderId");
    create index ledger_lines_person on "ledgerLines" ("personId") where "personId" is not null;
    create index ledger_lines_time on "ledgerLines" ("atMs", id);

    insert into "ledgerLines" ("orderId", cause, party, "personId", "debitFen", "atMs")
    with refunds as (select * from "sharePayments" where kind = 'refund'),
    -- A refunded order's amounts are zero by now, so its bill is read from the refund.
    bills as (
      select orders.id, 1 as step, 'bill' as cause, coalesce(orders."endedAtMs", orders."startedAtMs") as "atMs",
        orders."payerId", orders."ownerId",
        coalesce(orders."amountFen", 0) - coalesce(refunds."guestFen", 0) as "guestFen",
        coalesce(orders."ownerFen", 0) - coalesce(refunds."ownerFen", 0) as "hostFen"
      from orders left join refunds on refunds."orderId" = orders.id
      where orders."shareId" is not null and (orders.status = 'finished' or refunds.id is not null)
      union all
      select orders.id, 3, 'adjustment', refunds."atMs", orders."payerId", orders."ownerId",
        refunds."guestFen", refunds."ownerFen"
      from refunds join orders on orders.id = refunds."orderId"
    ),
    moves as (
      select id, "orderId", kind, "atMs", "personId",
        case when kind = 'payout' then 'host' else 'guest' end as party,
        case when kind = 'payout' then -"ownerFen" else "guestFen" end as "cashFen"
      from "sharePayments"
    ),
    lines as (
      select id as "orderId", step, 0 as move, 1 as side, cause, 'guest' as party, "payerId" as "personId",
        "guestFen" as "debitFen", "atMs" from bills
      union all select id, step, 0, 2, cause, 'host', "ownerId", -"hostFen", "atMs" from bills
      union all select id, step, 0, 3, cause, 'income', null, "hostFen" - "guestFen", "atMs" from bills
      union all select "orderId", 2, id, 1, kind, 'cash', null, "cashFen", "atMs" from moves
      union all select "orderId", 2, id, 2, kind, party, "personId", -"cashFen", "atMs" from moves
    )
    select "orderId", cause, party, "personId", "debitFen", "atMs" from lines
    where "debitFen" <> 0 order by "atMs", "orderId", step, move, side;

    -- Only a store that is already in use has a mode. Its callers may rely on shares that overlap.
    insert into installation (name, value) select 'sharesMayOverlap', 'true' from installation where name = 'mode';
  `);
}
