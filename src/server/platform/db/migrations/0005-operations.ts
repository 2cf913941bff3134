import type { Schema } from './schema';

export async function operationsTables(schema: Schema): Promise<void> {
  for (const part of [commands, alarms, webhooks, savings]) await schema.run(part(schema));
}

const commands = ({ id, clustered }: Schema): string => `
  alter table commands add column parameters text not null default '{}';
  alter table commands add column problem text;
  alter table commands add column result text;

  create table schedules (
    "pileId" bigint primary key references piles (id) on delete cascade,
    plan text not null,
    status text not null,
    "heldPlan" text,
    "heldFingerprint" text,
    "acceptedAtMs" bigint,
    "commandId" bigint not null,
    "updatedBy" text not null,
    "updatedAtMs" bigint not null
  );

  create table "bulkJobs" (
    id ${id},
    action text not null,
    request text not null,
    "createdBy" text not null,
    "createdAtMs" bigint not null
  );

  create table "bulkItems" (
    "jobId" bigint not null references "bulkJobs" (id) on delete cascade,
    "pileId" bigint not null references piles (id) on delete cascade,
    "commandId" bigint,
    objection text,
    primary key ("jobId", "pileId")
  ) ${clustered};
  create index bulk_items_pile on "bulkItems" ("pileId");
  create index bulk_items_waiting on "bulkItems" ("jobId", "pileId") where "commandId" is null and objection is null;
`;

const alarms = ({ id }: Schema): string => `
  create table alarms (
    id ${id},
    "pileId" bigint not null references piles (id) on delete cascade,
    kind text not null,
    cause text not null,
    severity text not null,
    model text,
    detail text,
    connectors text not null default '[]',
    "orderId" bigint references orders (id),
    count bigint not null default 1,
    relapses bigint not null default 0,
    "raisedAtMs" bigint not null,
    "lastAtMs" bigint not null,
    "endedAtMs" bigint,
    "closedBy" text,
    "acknowledgedAtMs" bigint,
    "assigneeId" bigint references users (id) on delete set null,
    announced text,
    "announceAtMs" bigint
  );
  create unique index alarms_open on alarms ("pileId", cause) where "endedAtMs" is null;
  create index alarms_pile on alarms ("pileId", cause, "lastAtMs");
  create index alarms_raised on alarms ("raisedAtMs");
  create index alarms_unannounced on alarms ("announceAtMs") where "announceAtMs" is not null;

  create table "alarmNotes" (
    id ${id},
    "alarmId" bigint not null references alarms (id) on delete cascade,
    kind text not null,
    text text,
    "createdBy" text not null,
    "atMs" bigint not null
  );
  create index alarm_notes_alarm on "alarmNotes" ("alarmId");
`;

const webhooks = ({ id }: Schema): string => `
  create table webhooks (
    id ${id},
    version integer not null default 1,
    "createdAtMs" bigint not null,
    name text not null,
    format text not null,
    "urlSecret" text not null,
    "signingSecret" text,
    language text not null default 'zh',
    "criticalOnly" integer not null default 0,
    enabled integer not null default 1
  );

  create table "webhookDeliveries" (
    id ${id},
    "webhookId" bigint not null references webhooks (id) on delete cascade,
    event text not null,
    alarm text,
    status text not null,
    attempts integer not null default 0,
    problem text,
    "createdAtMs" bigint not null,
    "nextAtMs" bigint
  );
  create index webhook_deliveries_due on "webhookDeliveries" ("webhookId", "nextAtMs");
  create index webhook_deliveries_created on "webhookDeliveries" ("createdAtMs");
`;

const savings = (): string => `
  alter table orders add column "pluggedInSavingFen" bigint not null default 0;
  alter table orders add column "shiftedSavingFen" bigint not null default 0;
`;
