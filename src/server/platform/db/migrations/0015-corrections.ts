import type { Schema } from './schema';

export async function correctionsTables({ run, id }: Schema): Promise<void> {
  await run(`
    alter table orders add column "settledFen" bigint;
    alter table orders add column "isPayerSet" integer not null default 0;

    create table "orderChanges" (
      id ${id},
      "orderId" bigint not null references orders (id),
      kind text not null,
      reason text,
      "createdBy" text not null,
      "atMs" bigint not null,
      "before" text not null,
      "after" text not null
    );
    create index order_changes_order on "orderChanges" ("orderId");

    create table repricings (
      id ${id},
      status text not null,
      "isConfirmed" integer not null,
      request text not null,
      scope text not null,
      "pileId" bigint,
      "toTariffId" bigint not null,
      names text not null,
      basis text not null,
      reason text not null,
      "createdBy" text not null,
      "createdAtMs" bigint not null,
      covered integer not null,
      examined integer not null default 0,
      kept integer not null default 0,
      "reachedMs" bigint,
      "reachedOrderId" bigint,
      "mendedVersionId" bigint
    );
    create table "repricingItems" (
      id ${id},
      "repricingId" bigint not null references repricings (id),
      "orderId" bigint not null references orders (id),
      "energyWh" bigint not null,
      "beforeFen" bigint,
      "afterFen" bigint,
      "beforeVersionId" bigint,
      "afterVersionId" bigint,
      outcome text not null
    );
    create index repricing_items_outcome on "repricingItems" ("repricingId", outcome, id);
    create index repricing_items_order on "repricingItems" ("orderId");
  `);
}
