import type { Schema } from './schema';

/** What each column means is told in `../tables`. */
export async function firstTables(schema: Schema): Promise<void> {
  const editable = `id ${schema.id}, version integer not null default 1, "createdAtMs" bigint not null`;
  await schema.run(accounts(schema, editable));
  await schema.run(fleet(schema, editable));
  await schema.run(orders(schema));
}

const accounts = ({ id }: Schema, editable: string): string => `
  create table installation (name text primary key, value text not null);

  create table departments (
    ${editable},
    "parentId" bigint references departments (id),
    name text not null,
    position integer not null default 0
  );

  create table roles (
    ${editable},
    name text not null,
    permissions text not null,
    "limitedToDepartment" integer not null default 0
  );
  create unique index roles_name on roles (lower(name));

  create table users (
    ${editable},
    username text not null,
    "passwordHash" text not null,
    email text,
    avatar text,
    "departmentId" bigint references departments (id),
    disabled integer not null default 0
  );
  create unique index users_username on users (lower(username));

  create table "userRoles" (
    "userId" bigint not null references users (id) on delete cascade,
    "roleId" bigint not null references roles (id),
    primary key ("userId", "roleId")
  );

  create table sessions (
    id ${id},
    "userId" bigint not null references users (id) on delete cascade,
    "createdAtMs" bigint not null,
    ip text not null,
    "userAgent" text not null
  );
  create index sessions_user on sessions ("userId");
  create index sessions_created on sessions ("createdAtMs");

  create table tokens (
    hash text primary key,
    "sessionId" bigint not null references sessions (id) on delete cascade,
    "issuedAtMs" bigint not null,
    "replacedAtMs" bigint
  );
  create index tokens_session on tokens ("sessionId");

  create table "systemLog" (
    id ${id},
    "atMs" bigint not null,
    account text not null,
    ip text not null,
    action text not null,
    status integer not null,
    subject text,
    detail text
  );
  create index system_log_at on "systemLog" ("atMs");

  create table notices (
    id ${id},
    "userId" bigint not null references users (id) on delete cascade,
    kind text not null,
    text text not null,
    link text,
    "atMs" bigint not null
  );
  create index notices_user on notices ("userId", id);
`;

const fleet = ({ id }: Schema, editable: string): string => `
  create table owners (
    ${editable},
    name text not null,
    phone text not null,
    note text,
    "departmentId" bigint references departments (id)
  );
  create index owners_phone on owners (phone);

  create table cars (
    ${editable},
    "ownerId" bigint not null references owners (id),
    vin text not null,
    plate text,
    model text,
    "skipVinCheck" integer not null default 0
  );
  create unique index cars_owner_vin on cars ("ownerId", vin);

  create table cards (
    ${editable},
    tag text not null unique,
    "ownerId" bigint not null references owners (id),
    "carId" bigint references cars (id),
    label text,
    "blockedAtMs" bigint,
    "validUntil" text
  );
  create index cards_owner on cards ("ownerId");

  create table tariffs (
    ${editable},
    name text not null,
    note text,
    "isDefault" integer not null default 0
  );

  create table "tariffVersions" (
    id ${id},
    "tariffId" bigint not null references tariffs (id) on delete cascade,
    "fromMs" bigint not null,
    rates text not null,
    "createdBy" text
  );
  create index tariff_versions_tariff on "tariffVersions" ("tariffId");

  create table piles (
    ${editable},
    code text not null,
    name text,
    protocol text not null,
    "ratedW" integer not null,
    "keyHash" text,
    "ownerId" bigint references owners (id),
    "tariffId" bigint references tariffs (id),
    "departmentId" bigint references departments (id),
    "regionCode" text,
    address text,
    "installedOn" text,
    "plugAndCharge" integer not null default 1,
    "clockIsUtc" integer not null default 0,
    vendor text,
    model text,
    "serialNumber" text,
    firmware text,
    "linkId" text,
    status text not null default 'available',
    "lastSeenAtMs" bigint
  );
  create unique index piles_code on piles (lower(code));
  create index piles_owner on piles ("ownerId");
  create index piles_tariff on piles ("tariffId");

  create table ownerships (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    "fromMs" bigint not null,
    "ownerId" bigint references owners (id)
  );
  create index ownerships_pile on ownerships ("pileId");
  create index ownerships_owner on ownerships ("ownerId");

  create table "pileTariffs" (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    "fromMs" bigint not null,
    "tariffId" bigint references tariffs (id) on delete set null
  );
  create index pile_tariffs_pile on "pileTariffs" ("pileId");

  create table connectors (
    "pileId" bigint not null references piles (id) on delete cascade,
    number integer not null,
    status text not null,
    fault text,
    "reportedAtMs" bigint not null,
    primary key ("pileId", number)
  );

  create table "pileMessages" (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    "atMs" bigint not null,
    direction text not null,
    action text not null,
    request text,
    reply text,
    deviations text
  );
  create index pile_messages_pile on "pileMessages" ("pileId", id);
`;

const orders = ({ id, clustered }: Schema): string => `
  create table orders (
    id ${id},
    "pileId" bigint not null references piles (id),
    connector integer not null,
    "startKey" text not null,
    "stopKey" text,
    "startMethod" text not null,
    tag text,
    "ownerId" bigint references owners (id),
    "payerId" bigint references owners (id),
    "carId" bigint references cars (id),
    "departmentId" bigint references departments (id),
    "regionCode" text,
    "ratedW" integer not null,
    "startReportedAtMs" bigint,
    "startArrivedAtMs" bigint not null,
    "startMilliWh" bigint,
    "stopReportedAtMs" bigint,
    "stopArrivedAtMs" bigint,
    "stopMilliWh" bigint,
    "stopReason" text,
    "endedBy" text,
    "notedFlags" text not null,
    "settledWh" bigint,
    "decidedBy" text,
    "decidedAtMs" bigint,
    "decisionReason" text,
    status text not null,
    "startedAtMs" bigint not null,
    day text not null,
    "endedAtMs" bigint,
    "energyWh" bigint not null default 0,
    "amountFen" bigint,
    "powerW" bigint,
    "tariffVersionId" bigint references "tariffVersions" (id),
    flags text not null,
    estimated integer not null default 0,
    "staleSinceMs" bigint
  );
  create index orders_pile_start on orders ("pileId", "startKey");
  create index orders_pile_started on orders ("pileId", "startedAtMs");
  create index orders_owner_started on orders ("ownerId", "startedAtMs");
  create index orders_status_started on orders (status, "startedAtMs");
  create index orders_started on orders ("startedAtMs");
  create unique index orders_open on orders ("pileId", connector) where "endedBy" is null;
  create index orders_stale on orders ("staleSinceMs") where "staleSinceMs" is not null;

  create table readings (
    "orderId" bigint not null references orders (id),
    "reportedAtMs" bigint not null,
    "milliWh" bigint not null,
    "powerW" bigint not null,
    "arrivedAtMs" bigint not null,
    primary key ("orderId", "reportedAtMs", "milliWh", "powerW")
  ) ${clustered};

  create table "billLines" (
    "orderId" bigint not null references orders (id),
    position integer not null,
    band text not null,
    "priceMilliFen" integer not null,
    "serviceMilliFen" integer not null,
    "energyWh" bigint not null,
    "electricityFen" bigint not null,
    "serviceFen" bigint not null,
    primary key ("orderId", position)
  ) ${clustered};

  create table "unmatchedStops" (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    "stopKey" text not null,
    "orderRef" text,
    "reportedAtMs" bigint,
    "milliWh" bigint,
    tag text,
    "stopReason" text,
    "arrivedAtMs" bigint not null,
    dismissed integer not null default 0,
    unique ("pileId", "stopKey")
  );

  create table commands (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    action text not null,
    connector integer,
    tag text,
    "orderId" bigint references orders (id),
    status text not null,
    detail text,
    "createdBy" text not null,
    "createdAtMs" bigint not null,
    "expiresAtMs" bigint not null
  );
  create index commands_pile on commands ("pileId", id);
  create index commands_status on commands (status);
`;
