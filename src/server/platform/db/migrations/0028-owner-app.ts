import type { Schema } from './schema';

/** Owners' sign-ins and notices, the ways into a share, and what the app adds to existing records. */
export async function ownerApp({ run, id }: Schema): Promise<void> {
  const owner = (name: string): string => `"${name}" bigint not null references owners (id) on delete cascade`;
  const pile = '"pileId" bigint not null references piles (id) on delete cascade';
  await run(`
    create table "appUsers" (
      ${owner('ownerId')} primary key,
      "sinceMs" bigint not null,
      language text not null default 'zh',
      "mutedNotices" text not null default '[]',
      "collectionFileId" text
    );
    create table "ownerSessions" (
      id ${id}, ${owner('ownerId')},
      "tokenHash" text not null unique,
      method text not null,
      openid text unique,
      "userAgent" text not null,
      "createdAtMs" bigint not null,
      "usedAtMs" bigint not null
    );
    create index owner_sessions_owner on "ownerSessions" ("ownerId");
    create table "ownerCodes" (phone text primary key, hash text not null, tries bigint not null, "expiresAtMs" bigint not null);
    create table "ownerPasses" (
      hash text primary key,
      "ownerId" bigint references owners (id) on delete cascade,
      openid text,
      "expiresAtMs" bigint not null
    );
    create table "ownerNotices" (
      id ${id}, ${owner('ownerId')},
      about text not null,
      kind text not null,
      text text not null,
      link text not null,
      "atMs" bigint not null,
      "isRead" bigint not null default 0,
      unique ("ownerId", about)
    );
    create table stickers (${pile} primary key, token text not null unique);
    create table "shareRequests" (
      id ${id}, ${pile}, ${owner('hostId')}, ${owner('guestId')},
      note text,
      status text not null,
      "atMs" bigint not null
    );
    create index share_requests_host on "shareRequests" ("hostId");
    create index share_requests_guest on "shareRequests" ("guestId");
    create table "shareInvites" (
      id ${id}, ${pile}, ${owner('hostId')},
      token text not null unique,
      phone text,
      offer text not null,
      "expiresAtMs" bigint not null
    );
    create index share_invites_host on "shareInvites" ("hostId");
    create index share_invites_phone on "shareInvites" (phone);
    create table "paymentClaims" (
      "orderId" bigint primary key references orders (id),
      ${owner('guestId')},
      "amountFen" bigint not null
    );
    create table "serverPlans" (${pile} primary key, plan text not null, "updatedBy" text not null, "updatedAtMs" bigint not null);
    alter table shares add column "unpaidLimitFen" bigint;
    alter table "sharePayments" add column "isDirect" bigint not null default 0;
    alter table commands add column "driverId" bigint;
    alter table orders add column "driverId" bigint;
    create index orders_driver on orders ("driverId") where "driverId" is not null;
    alter table cards add column "isBlockedByOwner" bigint not null default 0;
    alter table "workOrders" add column "agreedFen" bigint;
    alter table "workOrders" add column rating bigint;
  `);
}
