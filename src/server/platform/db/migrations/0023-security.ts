import type { Schema } from './schema';

/** Second factors, the facts that the security policy goes by, and the record of scheduled backups. */
export async function security({ id, run }: Schema): Promise<void> {
  await run(`
    alter table users add column "passwordSetAtMs" bigint;
    alter table users add column "passwordWasGiven" bigint not null default 0;
    alter table users add column "passwordIsWeak" bigint not null default 0;
    alter table users add column "enabledAtMs" bigint;
    alter table roles add column "needsSecondFactor" bigint not null default 0;
    alter table sessions add column "activeAtMs" bigint;

    create table "secondFactors" (
      "userId" bigint primary key references users (id) on delete cascade,
      secret text,
      "offeredSecret" text,
      "lastStep" bigint not null default 0,
      "recoveryHashes" text not null default '[]',
      "enrolledAtMs" bigint
    );
    create table "signInTickets" (
      hash text primary key,
      "userId" bigint not null references users (id) on delete cascade,
      "expiresAtMs" bigint not null
    );
    create table "endedTokens" (hash text primary key, why text not null, "atMs" bigint not null);

    create table backups (
      id ${id},
      "startedAtMs" bigint not null,
      "endedAtMs" bigint not null,
      "requestedBy" text,
      file text not null,
      bytes bigint,
      "isEncrypted" bigint not null,
      problem text,
      "deletedAtMs" bigint
    );

    update roles set permissions = replace(permissions, '"manage:personalData"', '"manage:personalData","manage:erasure"');
  `);
}
