import type { Schema } from './schema';

const OF_PILE = '"pileId" bigint not null references piles (id) on delete cascade';

export async function protocolsTables({ id, clustered, run }: Schema): Promise<void> {
  await run(`
    alter table orders add column "pileRef" text;
    alter table orders add column "pileAccount" text;
    create index orders_pile_ref on orders ("pileId", "pileRef") where "pileRef" is not null;
    alter table piles add column "offeredKeys" text;

    create table "expectedCharges" (id ${id}, ${OF_PILE}, "pileRef" text not null, tag text not null);
    create index expected_charges_pile on "expectedCharges" ("pileId");

    create table "pileUpkeep" (
      ${OF_PILE} primary key,
      locked bigint not null default 0,
      "powerPercent" bigint not null default 100,
      "cardsFingerprint" text,
      "cardCount" bigint,
      "cardsAcceptedAtMs" bigint,
      "keyRotatedAtMs" bigint
    );

    create table "pileSettings" (
      ${OF_PILE},
      name text not null,
      value text,
      "readOnly" bigint not null,
      "readAtMs" bigint not null,
      primary key ("pileId", name)
    ) ${clustered};

    create table "pileTransfers" (
      ${OF_PILE},
      kind text not null,
      "commandId" bigint not null,
      stage text not null,
      detail text,
      url text not null,
      "fileName" text,
      "firmwareBefore" text,
      "updatedAtMs" bigint not null,
      primary key ("pileId", kind)
    ) ${clustered};

    create table "unknownPiles" (
      id ${id},
      code text not null,
      protocol text,
      address text not null,
      "keyHash" text,
      attempts bigint not null,
      "firstAtMs" bigint not null,
      "lastAtMs" bigint not null
    );
    create unique index unknown_piles_code on "unknownPiles" (lower(code));
  `);
}
