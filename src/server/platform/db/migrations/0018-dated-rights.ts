import type { Schema } from './schema';

/**
 * A store from before this migration has forgotten the cards that were deleted, but its orders show who charged with
 * them, and when. Each such holder is given the time from their first accepted charge to their last.
 */
const FORMER_HOLDERS = `
  create table "formerHolders" as
    select orders.tag, "payerId", min("startedAtMs") as "fromMs", max("startedAtMs") + 1 as "untilMs"
    from orders left join cards on cards.tag = orders.tag
    where orders.tag is not null and imported = 0 and "notedFlags" not like '%cardRefused%'
      and "payerId" != coalesce(cards."ownerId", 0)
    group by orders.tag, "payerId";
  create index former_holders_tag on "formerHolders" (tag);
  insert into "cardHolders" (tag, "fromMs", "ownerId")
    select tag, "fromMs", "payerId" from (
      select tag, "fromMs", "payerId" from "formerHolders"
      union all select tag, max("untilMs"), null from "formerHolders" group by tag
    ) as changes order by "fromMs"
`;

const PRESENT_HOLDERS = `
  insert into "cardHolders" (tag, "fromMs", "ownerId", "carId", "blockedAtMs", "validUntil")
    select tag, coalesce(
      (select max("untilMs") from "formerHolders" as former where former.tag = cards.tag and "untilMs" > cards."createdAtMs"),
      "createdAtMs" - "createdAtMs" % 1000
    ), "ownerId", "carId", "blockedAtMs", "validUntil" from cards order by id
`;

/** Cards get dated holders, and a pile's record of owners can be mended. */
export async function datedRights({ id, run }: Schema): Promise<void> {
  await run(`
    create table "cardHolders" (
      id ${id},
      tag text not null,
      "fromMs" bigint not null,
      "ownerId" bigint references owners (id) on delete set null,
      "carId" bigint references cars (id) on delete set null,
      "blockedAtMs" bigint,
      "validUntil" text
    );
    create index card_holders_tag on "cardHolders" (tag);
    create index card_holders_owner on "cardHolders" ("ownerId");
    create index card_holders_car on "cardHolders" ("carId") where "carId" is not null;
    ${FORMER_HOLDERS};
    ${PRESENT_HOLDERS};
    drop table "formerHolders";

    alter table ownerships add column "trialUntilMs" bigint;
    insert into ownerships ("pileId", "fromMs")
      select "pileId", max("endedAtMs") from "workOrders"
      where kind = 'install' and stage = 'cancelled' and "pileId" is not null
        and not exists (select 1 from ownerships where ownerships."pileId" = "workOrders"."pileId")
      group by "pileId";

    create table "handoverCorrections" (
      id ${id},
      "pileId" bigint not null references piles (id) on delete cascade,
      "sellerId" bigint references owners (id) on delete set null,
      "buyerId" bigint references owners (id) on delete set null,
      "isRetirement" integer not null,
      "wasFromMs" bigint not null,
      "fromMs" bigint,
      reason text not null,
      "createdBy" text not null,
      "atMs" bigint not null
    );
    create index handover_corrections_pile on "handoverCorrections" ("pileId");

    insert into installation (name, value) select 'refuseOddReadings', 'false' where exists (select 1 from piles)
  `);
}
