import type { Schema } from './schema';

export async function nodesAndRetention({ id, isSqlite, run }: Schema): Promise<void> {
  await run(`
    alter table commands add column "sentBy" bigint not null default 0;
    alter table orders add column "prunedAtMs" bigint;
    create index orders_prunable on orders ("startArrivedAtMs")
      where status = 'finished' and imported = 0 and "prunedAtMs" is null;
    create table "readingLots" (id ${id}, readings text not null);
  `);
  // Its rows live for a moment, so compressing them is wasted.
  if (!isSqlite) await run('alter table "readingLots" alter readings set storage external');
}
