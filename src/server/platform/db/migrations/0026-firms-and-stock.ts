import type { Schema } from './schema';

/** Installer firms with their electricians and monthly sheets, the stock of devices, and what work orders add for them. */
export async function firmsAndStock(schema: Schema): Promise<void> {
  const editable = `id ${schema.id}, version bigint not null default 1, "createdAtMs" bigint not null`;
  await schema.run(`
    create table firms (
      ${editable},
      "departmentId" bigint not null unique references departments (id),
      contacts text not null default '[]',
      territory text not null default '[]',
      "rateCard" text not null,
      "takesWork" bigint not null default 1
    );
    create table electricians (
      ${editable},
      "firmId" bigint not null references firms (id),
      name text not null,
      phone text,
      "certificateCode" text not null,
      "validUntil" text not null
    );
    create index electricians_firm on electricians ("firmId");

    create table devices (
      ${editable},
      code text not null,
      "serialNumber" text,
      model text,
      protocol text not null,
      "ratedW" bigint not null,
      "clientId" bigint references clients (id),
      "firmId" bigint references firms (id),
      state text not null,
      "pileId" bigint references piles (id)
    );
    create unique index devices_code on devices (lower(code));
    create index devices_serial on devices (lower("serialNumber"));
    create index devices_pile on devices ("pileId");
    create index devices_holder on devices ("firmId", state);
    create table "deviceMoves" (
      id ${schema.id},
      "deviceId" bigint not null references devices (id) on delete cascade,
      kind text not null,
      "firmId" bigint references firms (id),
      "workOrderId" bigint references "workOrders" (id),
      note text,
      "createdBy" text not null,
      "atMs" bigint not null
    );
    create index device_moves_device on "deviceMoves" ("deviceId");

    create table "firmSheets" (
      id ${schema.id},
      "firmId" bigint not null references firms (id),
      month text not null,
      "frozenAtMs" bigint not null,
      "frozenBy" text not null,
      "paidAtMs" bigint,
      "paidBy" text,
      "paidNote" text,
      unique ("firmId", month)
    );
    create table "firmSheetLines" (
      id ${schema.id},
      "firmId" bigint not null references firms (id),
      month text not null,
      "workOrderId" bigint unique references "workOrders" (id),
      "baseFen" bigint not null default 0,
      "extrasFen" bigint not null default 0,
      "bonusFen" bigint not null default 0,
      "penaltyFen" bigint not null default 0,
      reason text,
      "createdBy" text not null
    );
    create index firm_sheet_lines_month on "firmSheetLines" ("firmId", month);
  `);
  await workOrderColumns(schema);
}

async function workOrderColumns({ run }: Schema): Promise<void> {
  const columns = {
    '"managingDepartmentId"': 'bigint references departments (id)',
    '"firmId"': 'bigint references firms (id)',
    '"orderCode"': 'text',
    application: 'text',
    '"deviceModel"': 'text',
    dealer: 'text',
    extras: `text not null default '[]'`,
    '"quotedExtrasFen"': 'bigint not null default 0',
    '"paidFen"': 'bigint not null default 0',
    '"dispatchedAtMs"': 'bigint',
    '"contactDueAtMs"': 'bigint',
    '"surveyDueAtMs"': 'bigint',
    '"appointmentAtMs"': 'bigint',
    '"pausedMs"': 'bigint not null default 0',
    '"contactMs"': 'bigint',
    '"submittedAtMs"': 'bigint',
    '"workMs"': 'bigint',
    '"lateMs"': 'bigint',
    returns: 'bigint not null default 0',
  };
  const events = (kinds: string): string =>
    `from "workOrderEvents" where "workOrderId" = "workOrders".id and kind in (${kinds})`;
  await run(`
    ${Object.entries(columns)
      .map(([name, type]) => `alter table "workOrders" add column ${name} ${type};`)
      .join('\n')}
    create unique index work_orders_order_code on "workOrders" ("clientId", lower("orderCode"));
    create index work_orders_firm on "workOrders" ("firmId", "endedAtMs");
    create index work_orders_managing on "workOrders" ("managingDepartmentId");
    create index work_orders_by_car on "workOrders" ("carId");

    update "workOrders" set
      "managingDepartmentId" = case when stage = 'dispatch' then "departmentId" end,
      "dispatchedAtMs" = (select min("atMs") ${events("'dispatch'")}),
      "submittedAtMs" = (select min("atMs") ${events("'install', 'repair'")}),
      returns = (select count(*) ${events("'reject'")});
    update "workOrders" set
      "workMs" = "submittedAtMs" - "dispatchedAtMs",
      "lateMs" = case when "submittedAtMs" > "deadlineAtMs" then "submittedAtMs" - "deadlineAtMs" else 0 end
    where "submittedAtMs" is not null;

    alter table "workOrderPhotos" add column slot text;
    alter table "workOrderPhotos" add column "uploadKey" text;
    alter table "workOrderPhotos" add column "isReturned" bigint not null default 0;

    update roles set permissions = replace(permissions, '"write:workOrder"',
      '"write:workOrder","review:workOrder","cancel:workOrder","manage:deadline"');
  `);
}
