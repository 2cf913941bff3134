import type { Schema } from './schema';

export async function tariffRegions({ id, run }: Schema): Promise<void> {
  await run(`
    create table "tariffRegions" (
      id ${id},
      "tariffId" bigint not null references tariffs (id) on delete cascade,
      "regionCode" text not null,
      unique ("tariffId", "regionCode")
    );
    create index tariff_regions_region on "tariffRegions" ("regionCode");

    alter table tariffs add column "savedAtMs" bigint not null default 0;
    update tariffs set "savedAtMs" = ${Date.now()};
  `);
  // A version with another's instant now replaces it. A first version that was edited within its second must not be
  // taken for replaced, because it covers all earlier time.
  await run(`
    update "tariffVersions" set "fromMs" = "fromMs" - 1
    where id in (select min(id) from "tariffVersions" group by "tariffId")
      and exists (
        select 1 from "tariffVersions" as later
        where later."tariffId" = "tariffVersions"."tariffId" and later."fromMs" = "tariffVersions"."fromMs"
          and later.id > "tariffVersions".id
      )
  `);
}
