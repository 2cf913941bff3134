import type { Schema } from './schema';

/**
 * On PostgreSQL each transaction adds to the counters in rows of its own, so that two never wait for the same row.
 * `part` is the transaction's id, or 0 once the row has been folded. SQLite has one writer, and keeps to part 0.
 */
export async function counterParts(schema: Schema): Promise<void> {
  if (schema.isSqlite) return sqliteTotals(schema);
  for (const [table, key] of Object.entries({ dailyTotals: TOTALS_KEY, orderCounts: COUNTS_KEY })) {
    await schema.run(`
      alter table "${table}" add column part bigint not null default 0;
      alter table "${table}"
        alter column part set default pg_current_xact_id()::text::bigint,
        drop constraint "${table}_pkey",
        add primary key (${key}, part);
      create index "${table}_unfolded" on "${table}" (part) where part <> 0;
    `);
  }
  await countByStatement(schema);
}

const TOTALS_KEY = 'day, "departmentId", province';
const COUNTS_KEY = `${TOTALS_KEY}, status, imported, flagged`;

/** A backup of PostgreSQL is an SQLite file, and may hold parts. It never holds `orderCounts`' rows. */
async function sqliteTotals({ run, clustered }: Schema): Promise<void> {
  const bands = ['sharp', 'peak', 'flat', 'valley', 'deepValley'].flatMap((band) => [`${band}Wh`, `${band}Fen`]);
  const hours = Array.from({ length: 24 }, (_, hour) => `hour${hour}Wh`);
  const measures = ['orders', 'energyWh', 'amountFen', ...bands, ...hours].map((name) => `"${name}" bigint not null`);
  await run(`
    alter table "dailyTotals" rename to "oldDailyTotals";
    create table "dailyTotals" (
      day text not null,
      "departmentId" bigint not null,
      province text not null,
      ${measures.join(', ')},
      part bigint not null default 0,
      primary key (${TOTALS_KEY}, part)
    ) ${clustered};
    insert into "dailyTotals" select *, 0 from "oldDailyTotals";
    drop table "oldDailyTotals";
  `);
}

/** Replaces the triggers that ran for each order with ones that append what a whole statement changed. */
async function countByStatement({ run, runWhole }: Schema): Promise<void> {
  const signed = (rows: string, sign: number): string => `
    select day, coalesce("departmentId", 0) as "departmentId", coalesce(substr("regionCode", 1, 2), '') as province,
      status, imported, case when flags = '[]' then 0 else 1 end as flagged, "startedAtMs",
      ${sign} as orders, ${sign} * "energyWh" as wh, ${sign} * coalesce("amountFen", 0) as fen
    from ${rows}`;
  const [added, removed] = [signed('added', 1), signed('removed', -1)];
  const triggers = {
    count_added: ['insert', 'new table as added', added],
    count_deleted: ['delete', 'old table as removed', removed],
    count_changed: ['update', 'old table as removed new table as added', `${removed} union all ${added}`],
  };
  for (const [name, [event, tables, changes]] of Object.entries(triggers)) {
    await run(`drop trigger ${name} on orders; drop function ${name}`);
    // Netted for each start time first, so that an order whose start alone has moved still widens its day's bounds.
    await runWhole(`
      create function ${name}() returns trigger language plpgsql as $$ begin
        insert into "orderCounts" (${COUNTS_KEY}, orders, "energyWh", "amountFen", "firstMs", "lastMs")
        select ${COUNTS_KEY}, sum(orders), sum(wh), sum(fen), min("startedAtMs"), max("startedAtMs")
        from (
          select ${COUNTS_KEY}, "startedAtMs", sum(orders) as orders, sum(wh) as wh, sum(fen) as fen
          from (${changes}) as changes
          group by ${COUNTS_KEY}, "startedAtMs"
          having sum(orders) <> 0 or sum(wh) <> 0 or sum(fen) <> 0
        ) as net
        group by ${COUNTS_KEY}
        on conflict (${COUNTS_KEY}, part) do update set
          orders = "orderCounts".orders + excluded.orders,
          "energyWh" = "orderCounts"."energyWh" + excluded."energyWh",
          "amountFen" = "orderCounts"."amountFen" + excluded."amountFen",
          "firstMs" = least("orderCounts"."firstMs", excluded."firstMs"),
          "lastMs" = greatest("orderCounts"."lastMs", excluded."lastMs");
        return null;
      end $$`);
    await run(`
      create trigger ${name} after ${event} on orders referencing ${tables}
      for each statement execute function ${name}()`);
  }
}
