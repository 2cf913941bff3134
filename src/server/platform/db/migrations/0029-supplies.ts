import type { Schema } from './schema';

/** Shared supplies, the piles on them, their timed caps and their load. */
export async function supplies({ run, id }: Schema): Promise<void> {
  const supply = '"supplyId" bigint not null references supplies (id) on delete cascade';
  await run(`
    create table supplies (
      id ${id}, version bigint not null default 1, "createdAtMs" bigint not null,
      name text not null,
      "parentId" bigint references supplies (id),
      "departmentId" bigint references departments (id),
      "maxAmps" bigint not null,
      reserve text not null default '[]',
      meter text,
      round bigint not null default 0
    );
    create table "supplyPiles" (
      "pileId" bigint primary key references piles (id) on delete cascade, ${supply},
      phase text,
      boots bigint not null default 0,
      "commandId" bigint,
      planning text,
      state text not null default 'idle',
      control text not null default 'pending',
      place bigint,
      "readyAtMs" bigint
    );
    create index supply_piles_supply on "supplyPiles" ("supplyId");
    create table "supplyCaps" (
      id ${id}, version bigint not null default 1, "createdAtMs" bigint not null, ${supply},
      "fromMs" bigint not null,
      "toMs" bigint not null,
      amps bigint not null,
      reason text,
      "createdBy" text not null
    );
    create index supply_caps_end on "supplyCaps" ("toMs");
    create table "supplyLoads" (
      ${supply}, "atMs" bigint not null,
      l1 bigint not null, l2 bigint not null, l3 bigint not null, "roomAmps" bigint not null,
      primary key ("supplyId", "atMs")
    );
    create index commands_limits on commands ("createdAtMs") where action = 'setLimit';
    alter table "workOrders" add column "supplyId" bigint references supplies (id) on delete set null;
    alter table "workOrders" add column phase text;
  `);
}
