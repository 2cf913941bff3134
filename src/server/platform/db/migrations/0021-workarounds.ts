import type { Schema } from './schema';

/** What has been learnt about each device, and what it still has to confirm. */
export async function workarounds({ id, run }: Schema): Promise<void> {
  await run(`
    alter table "pileUpkeep" add column workarounds text not null default '[]';
    alter table "pileUpkeep" add column "limitsPending" bigint not null default 0;
    update "pileUpkeep" set "limitsPending" = 1 where 'accepted' != (
      select status from commands
      where commands."pileId" = "pileUpkeep"."pileId" and action = 'setWorkLimits' order by id desc limit 1
    );

    alter table commands add column "laterLift" text;
    create index commands_lift_due on commands (id) where "laterLift" = 'due';

    create table "cardTypes" (
      id ${id},
      "pileId" bigint not null references piles (id) on delete cascade,
      tag text not null,
      type text not null
    );
    create unique index card_types_pile on "cardTypes" ("pileId", tag);
  `);
}
