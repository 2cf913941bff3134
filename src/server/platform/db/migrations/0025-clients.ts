import type { Schema } from './schema';

/** Car makers, the client of each record, and the orders' counters by client. */
export async function clientsTable(schema: Schema): Promise<void> {
  const tables = ['users', 'apiKeys', 'owners', 'piles', 'workOrders', 'webhooks'];
  await schema.run(`
    create table clients (
      id ${schema.id},
      version bigint not null default 1,
      "createdAtMs" bigint not null,
      name text not null,
      note text,
      terms text not null
    );
    create unique index clients_name on clients (lower(name));

    ${tables.map((table) => `alter table "${table}" add column "clientId" bigint references clients (id);`).join('\n')}
    alter table orders add column "clientId" bigint;
    create index piles_client on piles ("clientId") where "clientId" is not null;
    create index owners_client on owners ("clientId") where "clientId" is not null;
    create index cars_by_vin on cars (vin);
  `);
  await (schema.isSqlite ? sqliteCounters(schema) : postgresCounters(schema));
}

const TOTALS_KEY = 'day, "departmentId", "clientId", province';
const COUNTS_KEY = `${TOTALS_KEY}, status, imported, flagged`;
const COUNTS = 'orders, "energyWh", "amountFen", "firstMs", "lastMs"';
const addingWith = (least: string, greatest: string): string => `do update set
  orders = "orderCounts".orders + excluded.orders,
  "energyWh" = "orderCounts"."energyWh" + excluded."energyWh",
  "amountFen" = "orderCounts"."amountFen" + excluded."amountFen",
  "firstMs" = ${least}("orderCounts"."firstMs", excluded."firstMs"),
  "lastMs" = ${greatest}("orderCounts"."lastMs", excluded."lastMs")`;

/** SQLite cannot change a primary key, so both tables are made anew. */
async function sqliteCounters({ run, runWhole, clustered }: Schema): Promise<void> {
  const bands = ['sharp', 'peak', 'flat', 'valley', 'deepValley'].flatMap((band) => [`${band}Wh`, `${band}Fen`]);
  const hours = Array.from({ length: 24 }, (_, hour) => `hour${hour}Wh`);
  const measures = ['orders', 'energyWh', 'amountFen', 'surchargeFen', ...bands, ...hours].map((name) => `"${name}"`);
  const place =
    'day text not null, "departmentId" bigint not null, "clientId" bigint not null default 0, province text not null';
  await run(`
    drop trigger count_added; drop trigger count_deleted; drop trigger count_changed;
    alter table "dailyTotals" rename to "oldDailyTotals";
    alter table "orderCounts" rename to "oldOrderCounts";
    create table "dailyTotals" (
      ${place},
      ${measures.map((name) => `${name} bigint not null default 0`).join(', ')},
      part bigint not null default 0,
      primary key (${TOTALS_KEY}, part)
    ) ${clustered};
    create table "orderCounts" (
      ${place},
      status text not null,
      imported integer not null,
      flagged integer not null,
      ${COUNTS.replaceAll(',', ' bigint not null,')} bigint not null,
      primary key (${COUNTS_KEY})
    ) ${clustered};
    insert into "dailyTotals" select day, "departmentId", 0, province, ${measures.join(', ')}, part from "oldDailyTotals";
    insert into "orderCounts" select day, "departmentId", 0, province, status, imported, flagged, ${COUNTS} from "oldOrderCounts";
    drop table "oldDailyTotals";
    drop table "oldOrderCounts";
  `);

  const add = (row: string, sign: string): string => `
    insert into "orderCounts" values (${row}.day, coalesce(${row}."departmentId", 0), coalesce(${row}."clientId", 0),
      coalesce(substr(${row}."regionCode", 1, 2), ''), ${row}.status, ${row}.imported,
      case when ${row}.flags = '[]' then 0 else 1 end,
      ${sign}1, ${sign}${row}."energyWh", ${sign}coalesce(${row}."amountFen", 0), ${row}."startedAtMs", ${row}."startedAtMs")
    on conflict (${COUNTS_KEY}) ${addingWith('min', 'max')};`;
  const placing = ['day', 'departmentId', 'clientId', 'regionCode', 'status', 'imported', 'flags'];
  const counted = [...placing, 'startedAtMs', 'energyWh', 'amountFen'].map((name) => `"${name}"`);
  const changed = counted.map((column) => `old.${column} is distinct from new.${column}`).join(' or ');
  await runWhole(`create trigger count_added after insert on orders for each row begin ${add('new', '')} end`);
  await runWhole(`create trigger count_deleted after delete on orders for each row begin ${add('old', '-')} end`);
  await runWhole(`
    create trigger count_changed after update of ${counted.join(', ')} on orders for each row when (${changed})
    begin ${add('old', '-')} ${add('new', '')} end`);
}

async function postgresCounters({ run, runWhole }: Schema): Promise<void> {
  for (const [table, key] of Object.entries({ dailyTotals: TOTALS_KEY, orderCounts: COUNTS_KEY })) {
    await run(`
      alter table "${table}" add column "clientId" bigint not null default 0;
      alter table "${table}" drop constraint "${table}_pkey", add primary key (${key}, part);
    `);
  }
  const signed = (rows: string, sign: number): string => `
    select day, coalesce("departmentId", 0) as "departmentId", coalesce("clientId", 0) as "clientId",
      coalesce(substr("regionCode", 1, 2), '') as province,
      status, imported, case when flags = '[]' then 0 else 1 end as flagged, "startedAtMs",
      ${sign} as orders, ${sign} * "energyWh" as wh, ${sign} * coalesce("amountFen", 0) as fen
    from ${rows}`;
  const [added, removed] = [signed('added', 1), signed('removed', -1)];
  const triggers = { count_added: added, count_deleted: removed, count_changed: `${removed} union all ${added}` };
  for (const [name, changes] of Object.entries(triggers)) {
    await runWhole(`
      create or replace function ${name}() returns trigger language plpgsql as $$ begin
        insert into "orderCounts" (${COUNTS_KEY}, ${COUNTS})
        select ${COUNTS_KEY}, sum(orders), sum(wh), sum(fen), min("startedAtMs"), max("startedAtMs")
        from (
          select ${COUNTS_KEY}, "startedAtMs", sum(orders) as orders, sum(wh) as wh, sum(fen) as fen
          from (${changes}) as changes
          group by ${COUNTS_KEY}, "startedAtMs"
          having sum(orders) <> 0 or sum(wh) <> 0 or sum(fen) <> 0
        ) as net
        group by ${COUNTS_KEY}
        on conflict (${COUNTS_KEY}, part) ${addingWith('least', 'greatest')};
        return null;
      end $$`);
  }
}
