import type { Schema } from './schema';

export async function largeLists(schema: Schema): Promise<void> {
  await orderCounts(schema);
  await indexes(schema);
  await (schema.isSqlite ? sqliteSearch(schema) : postgresSearch(schema));
}

const KEY = 'day, "departmentId", province, status, imported, flagged';
const keyOf = (row: string): string => `${row}.day, coalesce(${row}."departmentId", 0),
  coalesce(substr(${row}."regionCode", 1, 2), ''), ${row}.status, ${row}.imported,
  case when ${row}.flags = '[]' then 0 else 1 end`;
const COUNTED = [
  'day',
  '"departmentId"',
  '"regionCode"',
  'status',
  'imported',
  'flags',
  '"startedAtMs"',
  '"energyWh"',
  '"amountFen"',
];

/** Triggers keep the counts, so that no writer can forget to. */
async function orderCounts({ isSqlite, clustered, run, runWhole }: Schema): Promise<void> {
  await run(`
    create table "orderCounts" (
      day text not null,
      "departmentId" bigint not null,
      province text not null,
      status text not null,
      imported integer not null,
      flagged integer not null,
      orders bigint not null,
      "energyWh" bigint not null,
      "amountFen" bigint not null,
      "firstMs" bigint not null,
      "lastMs" bigint not null,
      primary key (${KEY})
    ) ${clustered};

    insert into "orderCounts"
    select ${keyOf('orders')}, count(*), sum("energyWh"), coalesce(sum("amountFen"), 0), min("startedAtMs"), max("startedAtMs")
    from orders group by 1, 2, 3, 4, 5, 6;
  `);

  const [least, greatest] = isSqlite ? ['min', 'max'] : ['least', 'greatest'];
  const add = (row: string, sign: string): string => `
    insert into "orderCounts" values (${keyOf(row)},
      ${sign}1, ${sign}${row}."energyWh", ${sign}coalesce(${row}."amountFen", 0), ${row}."startedAtMs", ${row}."startedAtMs")
    on conflict (${KEY}) do update set
      orders = "orderCounts".orders + excluded.orders,
      "energyWh" = "orderCounts"."energyWh" + excluded."energyWh",
      "amountFen" = "orderCounts"."amountFen" + excluded."amountFen",
      "firstMs" = ${least}("orderCounts"."firstMs", excluded."firstMs"),
      "lastMs" = ${greatest}("orderCounts"."lastMs", excluded."lastMs");`;
  const changed = COUNTED.map((column) => `old.${column} is distinct from new.${column}`).join(' or ');
  const triggers = {
    count_added: ['insert', '', add('new', '')],
    count_deleted: ['delete', '', add('old', '-')],
    count_changed: [`update of ${COUNTED.join(', ')}`, `when (${changed})`, add('old', '-') + add('new', '')],
  };
  for (const [name, [event, condition, body]] of Object.entries(triggers)) {
    const trigger = `create trigger ${name} after ${event} on orders for each row ${condition}`;
    if (isSqlite) {
      await runWhole(`${trigger} begin ${body} end`);
    } else {
      await runWhole(
        `create function ${name}() returns trigger language plpgsql as $$ begin ${body} return null; end $$`,
      );
      await runWhole(`${trigger} execute function ${name}()`);
    }
  }
}

async function indexes({ isSqlite, run }: Schema): Promise<void> {
  await run(`
    create index orders_region on orders ("regionCode", "startedAtMs");
    create index orders_energy on orders ("energyWh", "startedAtMs");
    create index orders_amount on orders ("amountFen", "startedAtMs");
    create index piles_region on piles ("regionCode");
    create index piles_live on piles (status, "departmentId") where "linkId" is not null;
    create index piles_offline on piles ("lastSeenAtMs", "departmentId") where "linkId" is null;
    create index piles_department on piles ("departmentId");
    create index piles_by_code on piles (code);
    create index owners_name on owners (name);
    create index owners_phone_ending on owners (substr(phone, length(phone) - 3));
  `);
  // SQLite is told once what these indexes are worth. Measuring would make plans depend on the day it was done.
  await run(
    isSqlite
      ? `analyze sqlite_schema;
         insert into sqlite_stat1 values
           ('orders', 'orders_status_started', '1000000 20000 1'),
           ('orders', 'orders_region', '1000000 300 1'),
           ('piles', 'piles_department', '1000000 10000');
         analyze sqlite_schema`
      : `create index orders_energy_down on orders ("energyWh" desc nulls last, "startedAtMs" desc);
         create index orders_amount_down on orders ("amountFen" desc nulls last, "startedAtMs" desc)`,
  );
}

const SEARCHED = { piles: ['code', 'name'], owners: ['name'] };

async function sqliteSearch({ run, runWhole }: Schema): Promise<void> {
  for (const [table, columns] of Object.entries(SEARCHED)) {
    const [index, names] = [`${table}_search`, columns.join(', ')];
    // Two spare characters at the end make every shorter run the beginning of some run of three.
    const valuesOf = (row: string): string =>
      [`${row}.id`, ...columns.map((column) => `${row}.${column} || char(1, 1)`)].join(', ');
    const add = `insert into ${index} (rowid, ${names}) values (${valuesOf('new')});`;
    const remove = `insert into ${index} (${index}, rowid, ${names}) values ('delete', ${valuesOf('old')});`;
    const changed = columns.map((column) => `old.${column} is not new.${column}`).join(' or ');
    // With secure-delete, an erased name leaves nothing behind in the index.
    await run(`
      create view ${index}_text (id, ${names}) as select ${valuesOf(table)} from ${table};
      create virtual table ${index} using fts5 (${names}, content = ${index}_text, content_rowid = id, tokenize = trigram);
      create virtual table ${index}_runs using fts5vocab (${index}, instance);
      insert into ${index} (${index}, rank) values ('secure-delete', 1);
      insert into ${index} (${index}) values ('rebuild');
    `);
    await runWhole(`create trigger ${index}_added after insert on ${table} begin ${add} end`);
    await runWhole(`create trigger ${index}_deleted after delete on ${table} begin ${remove} end`);
    await runWhole(
      `create trigger ${index}_changed after update of ${names} on ${table} when ${changed} begin ${remove} ${add} end`,
    );
  }
}

/** Where the extension is missing or not allowed, searching still works, by reading every row. */
async function postgresSearch({ runWhole }: Schema): Promise<void> {
  const trigramIndexes = Object.entries(SEARCHED).flatMap(([table, columns]) =>
    columns.map(
      (column) => `create index ${table}_search_${column} on ${table} using gin (lower(${column}) gin_trgm_ops);`,
    ),
  );
  await runWhole(`
    do $$ begin
      create extension if not exists pg_trgm;
      ${trigramIndexes.join('\n')}
    exception when insufficient_privilege or undefined_file or undefined_object or feature_not_supported then null;
    end $$`);
}
