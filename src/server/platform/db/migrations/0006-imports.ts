import type { Schema } from './schema';

/** What each column means is told in `../tables`. */
export async function importsTables({ id, run }: Schema): Promise<void> {
  await run(`
    alter table orders add column imported integer not null default 0;
    create unique index orders_imported on orders ("pileId", "startKey") where imported = 1;
    alter table owners add column "erasedAtMs" bigint;

    create table imports (
      id ${id},
      kind text not null,
      "userId" bigint not null references users (id) on delete cascade,
      "fileName" text not null,
      status text not null,
      total integer not null,
      added integer not null default 0,
      updated integer not null default 0,
      unchanged integer not null default 0,
      rejected integer not null default 0,
      "inReview" integer not null default 0,
      "pilesAdded" integer not null default 0,
      "createdAtMs" bigint not null,
      "activeAtMs" bigint not null
    );
    create index imports_user on imports ("userId", id);

    create table "importRemarks" (
      id ${id},
      "importId" bigint not null references imports (id) on delete cascade,
      "rowNumber" integer not null,
      rejected integer not null,
      reason text not null,
      cells text not null,
      squeezed text not null
    );
    create index import_remarks_import on "importRemarks" ("importId", id);

    create table "importKeys" (
      id ${id},
      "importId" bigint not null references imports (id) on delete cascade,
      code text not null,
      password text not null
    );
    create index import_keys_import on "importKeys" ("importId", id);
  `);
}
