import type { Schema } from './schema';

export async function lifeCycleTables(schema: Schema): Promise<void> {
  for (const part of [workOrders, datedRecords, sharing, statements]) await schema.run(part(schema));
}

const workOrders = ({ id }: Schema): string => `
  create table "workOrders" (
    id ${id},
    version integer not null default 1,
    "createdAtMs" bigint not null,
    kind text not null,
    stage text not null,
    "departmentId" bigint references departments (id),
    "assigneeId" bigint references users (id) on delete set null,
    "ownerId" bigint references owners (id),
    "carId" bigint references cars (id) on delete set null,
    "pileId" bigint references piles (id),
    "alarmId" bigint references alarms (id) on delete set null,
    "contactName" text,
    phone text,
    "regionCode" text,
    address text,
    parking text,
    "hasConsent" integer not null default 0,
    description text,
    "deadlineAtMs" bigint,
    "pausedAtMs" bigint,
    "endedAtMs" bigint,
    supply text,
    "packageCm" integer,
    "fenPerMetre" integer,
    "surveyedCm" integer,
    "laidCm" integer,
    "gridAccount" text,
    cover text,
    "coveredUntil" text,
    "feeFen" bigint
  );
  create index work_orders_pile on "workOrders" ("pileId");
  create index work_orders_owner on "workOrders" ("ownerId");
  create index work_orders_alarm on "workOrders" ("alarmId") where "alarmId" is not null;
  create index work_orders_stage on "workOrders" (stage, "deadlineAtMs");
  create unique index work_orders_installed on "workOrders" ("pileId") where kind = 'install' and stage != 'cancelled';

  create table "workOrderEvents" (
    id ${id},
    "workOrderId" bigint not null references "workOrders" (id) on delete cascade,
    kind text not null,
    facts text not null,
    note text,
    "createdBy" text not null,
    "atMs" bigint not null
  );
  create index work_order_events_order on "workOrderEvents" ("workOrderId");

  create table "workOrderPhotos" (
    id ${id},
    "workOrderId" bigint not null references "workOrders" (id) on delete cascade,
    stage text not null,
    "fileId" text not null references files (id) on delete cascade
  );
  create index work_order_photos_order on "workOrderPhotos" ("workOrderId");
  create index work_order_photos_file on "workOrderPhotos" ("fileId");
`;

const datedRecords = ({ id }: Schema): string => {
  const dated = `
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    "workOrderId" bigint references "workOrders" (id),
    "fromMs" bigint not null`;
  return `
  alter table piles add column "retiredAtMs" bigint;
  alter table ownerships add column "isRetirement" integer not null default 0;
  alter table ownerships add column "closingWh" bigint;
  alter table ownerships add column reason text;
  alter table ownerships add column "createdBy" text;

  create table "pileSites" (
    ${dated},
    "ownerId" bigint references owners (id) on delete set null,
    "regionCode" text,
    address text,
    "closingWh" bigint
  );
  create index pile_sites_pile on "pileSites" ("pileId");
  create index pile_sites_owner on "pileSites" ("ownerId");

  create table "pileSwaps" (
    ${dated},
    "oldCode" text not null,
    "oldSerialNumber" text,
    "newCode" text not null,
    "newSerialNumber" text,
    "closingWh" bigint,
    "openingWh" bigint not null,
    "createdBy" text not null
  );
  create index pile_swaps_pile on "pileSwaps" ("pileId");

  create table warranties (${dated}, cover text not null, "lastDay" text not null);
  create index warranties_pile on warranties ("pileId");
`;
};

const sharing = ({ id }: Schema): string => `
  create table shares (
    id ${id},
    version integer not null default 1,
    "createdAtMs" bigint not null,
    "pileId" bigint not null references piles (id) on delete cascade,
    "ownerId" bigint not null references owners (id),
    "guestId" bigint not null references owners (id),
    terms text not null,
    "fromMs" bigint not null,
    "untilMs" bigint,
    "endedAtMs" bigint
  );
  create index shares_pile on shares ("pileId");
  create index shares_owner on shares ("ownerId");
  create index shares_guest on shares ("guestId");

  alter table orders add column "shareId" bigint references shares (id);
  alter table orders add column "shareMilliFen" integer;
  alter table orders add column "platformBasisPoints" integer;
  alter table orders add column "ownerFen" bigint;
  alter table orders add column "platformFen" bigint;
  alter table orders add column "paidFen" bigint not null default 0;
  alter table orders add column "paidOutFen" bigint not null default 0;
  alter table orders add column "refundedAtMs" bigint;
  create index orders_guest on orders ("payerId", "startedAtMs") where "shareId" is not null;
  create index orders_share on orders ("shareId") where "shareId" is not null;

  create table "sharePayments" (
    id ${id},
    "orderId" bigint not null references orders (id),
    kind text not null,
    "guestFen" bigint not null,
    "ownerFen" bigint not null,
    "platformFen" bigint not null,
    note text,
    "createdBy" text not null,
    "atMs" bigint not null
  );
  create index share_payments_order on "sharePayments" ("orderId");
`;

const statements = (): string => `
  create table closings (
    month text primary key,
    "closedBy" text not null,
    "closedAtMs" bigint not null,
    "reachedOwnerId" bigint
  );

  create table "statementEntries" (
    month text not null,
    "ownerId" bigint not null references owners (id),
    "orderId" bigint not null,
    role text not null,
    "carId" bigint,
    band text,
    "startedAtMs" bigint not null,
    "orderMonth" text not null,
    "energyWh" bigint not null,
    "amountFen" bigint not null
  );
  create index statement_entries_owner on "statementEntries" ("ownerId", month);
`;
