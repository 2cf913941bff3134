import type { Schema } from './schema';

/** What each column means is told in `../tables`. SQLite stores bytes as they are in a column of any type. */
export async function settingsTables({ id, run }: Schema): Promise<void> {
  const editable = `id ${id}, version integer not null default 1, "createdAtMs" bigint not null`;
  await run(`
    alter table users add column "displayName" text;
    alter table users add column phone text;
    alter table users add column "lastSignInAtMs" bigint;
    alter table roles add column description text;
    alter table roles add column "hiddenRoutes" text not null default '[]';

    create table files (
      id text primary key,
      "userId" bigint references users (id) on delete set null,
      name text not null,
      type text not null,
      size integer not null,
      "createdAtMs" bigint not null,
      bytes bytea not null
    );
    create index files_user on files ("userId", "createdAtMs");

    create table "menuEdits" (
      name text primary key,
      version integer not null,
      "isCustom" integer not null,
      changes text not null
    );

    create table "apiKeys" (
      ${editable},
      name text not null,
      "keyHash" text not null unique,
      ending text not null,
      "userId" bigint not null references users (id),
      "roleId" bigint not null references roles (id),
      "departmentId" bigint references departments (id),
      "validUntil" text,
      "expiresAtMs" bigint,
      "lastUsedAtMs" bigint
    );

    create table "linkedAccounts" (
      id ${id},
      "userId" bigint not null references users (id) on delete cascade,
      issuer text not null,
      subject text not null,
      label text not null,
      "createdAtMs" bigint not null,
      unique (issuer, subject)
    );

    create table attempts (key text primary key, count integer not null, "untilMs" bigint not null);

    create table "phoneCodes" (phone text primary key, code text not null, "expiresAtMs" bigint not null);
  `);
}
