import type { Schema } from './schema';

/** Tier surcharges; amounts split into electricity, service and surcharge; and what a closed statement must keep. */
export async function tiersAndSplits(schema: Schema): Promise<void> {
  await tiers(schema);
  await closedStatements(schema);
}

async function tiers({ run, clustered }: Schema): Promise<void> {
  await run(`
    create table "tierCycles" (
      "pileId" bigint not null references piles (id) on delete cascade,
      cycle text not null,
      "openingWh" bigint not null default 0,
      primary key ("pileId", cycle)
    ) ${clustered};
    alter table "billLines" add column tier integer;
    alter table "billLines" add column "tierWh" bigint;
    alter table "dailyTotals" add column "surchargeFen" bigint not null default 0;
    alter table orders add column "tierCycle" text;
    alter table orders add column "tierUsedWh" bigint;
    alter table orders add column "serviceFen" bigint not null default 0;
    alter table orders add column "surchargeFen" bigint not null default 0;
    update orders set "serviceFen" = fees.fen
    from (select "orderId", sum("serviceFen") as fen from "billLines" where "serviceFen" <> 0 group by "orderId") as fees
    where orders.id = fees."orderId";
  `);
}

async function closedStatements({ run, clustered }: Schema): Promise<void> {
  const closedAtMs = '(select min("closedAtMs") from closings where closings.month >= "statementEntries".month)';
  await run(`
    create table "statementOmissions" (
      "ownerId" bigint not null references owners (id) on delete cascade,
      month text not null,
      "orderId" bigint not null,
      "carId" bigint,
      primary key ("ownerId", month, "orderId")
    ) ${clustered};
    alter table "statementEntries" add column "serviceFen" bigint not null default 0;
    alter table "statementEntries" add column "surchargeFen" bigint not null default 0;
    alter table "statementEntries" add column "unsplitFen" bigint not null default 0;
    alter table "statementEntries" add column "pileCode" text;
    alter table "statementEntries" add column "carName" text;
    alter table "statementEntries" add column refunded integer not null default 0;
    alter table "statementEntries" add column trial integer not null default 0;

    update "statementEntries" set
      "unsplitFen" = case when role = 'host' then 0 else "amountFen" end,
      "pileCode" = (
        select coalesce(
          (select "oldCode" from "pileSwaps" where "pileSwaps"."pileId" = piles.id and "fromMs" > ${closedAtMs}
            order by "fromMs", "pileSwaps".id limit 1),
          piles.code)
        from orders join piles on piles.id = orders."pileId" where orders.id = "statementEntries"."orderId"),
      "carName" = (
        select coalesce(plate, vin) from cars
        where cars.id = "statementEntries"."carId" and cars."ownerId" = "statementEntries"."ownerId"),
      refunded = (
        select count(*) from orders where orders.id = "statementEntries"."orderId" and "refundedAtMs" <= ${closedAtMs});
  `);

  // The entries above stay unsplit, so each would differ from its order by the split alone, and pass for an adjustment.
  // These entries, which are in no month and have no amount, record the split that the order has now.
  const key = '"ownerId", "orderId", role, "carId", band, "startedAtMs", "orderMonth"';
  const frozenKey = key.replaceAll(/(^|, )/g, '$1frozen.');
  await run(`
    insert into "statementEntries" (month, ${key}, "energyWh", "amountFen", "serviceFen", "unsplitFen")
    select '', ${frozenKey}, 0, 0, sum(line."serviceFen"), -sum(line."electricityFen" + line."serviceFen")
    from (select distinct ${key} from "statementEntries" where role <> 'host') as frozen
    join orders on orders.id = frozen."orderId"
    join "billLines" as line on line."orderId" = frozen."orderId" and line.band = frozen.band
    where orders.status = 'finished'
      and orders."startedAtMs" = frozen."startedAtMs"
      and coalesce(orders."carId", 0) = coalesce(frozen."carId", 0)
      and frozen.role = case when orders."shareId" is null then 'own' else 'guest' end
      and frozen."ownerId" = case when orders."shareId" is null then orders."ownerId" else orders."payerId" end
    group by ${frozenKey};
    create index statement_entries_month on "statementEntries" (month);
  `);
}
