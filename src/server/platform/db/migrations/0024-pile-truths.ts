import type { Schema } from './schema';

/** A pile's refused connections, an alarm's comings and goings, and what a valley schedule would have saved. */
export async function pileTruths({ run }: Schema): Promise<void> {
  // An earlier order gets a saving only if its best one was within reach while the car stayed plugged in.
  await run(`
    alter table "pileUpkeep" add column "refusedAtMs" bigint;
    alter table "pileUpkeep" add column "refusedFor" text;
    alter table "pileUpkeep" add column "refusedAddress" text;

    alter table alarms add column turns text not null default '[]';
    alter table alarms add column "isNoticeDue" bigint not null default 0;

    alter table orders add column "scheduleSavingFen" bigint not null default 0;
    update orders set "scheduleSavingFen" = "pluggedInSavingFen"
    where "pluggedInSavingFen" > 0 and "pluggedInSavingFen" = "shiftedSavingFen";

    create index piles_retired on piles ("departmentId") where "retiredAtMs" is not null;
  `);
}
