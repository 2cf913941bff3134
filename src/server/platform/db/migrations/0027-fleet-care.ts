import type { Schema } from './schema';

/** The service desk's records, incidents, firmware campaigns, and what a fleet is searched and watched by. */
export async function fleetCare(schema: Schema): Promise<void> {
  await serviceDesk(schema);
  await fleet(schema);
  await firmware(schema);
  await endingIndexes(schema);
}

const PILE = '"pileId" bigint not null references piles (id) on delete cascade';

function serviceDesk({ run, id }: Schema): Promise<void> {
  return run(`
    create table "refusedStarts" (
      id ${id}, ${PILE}, "ownerId" bigint, tag text, reason text not null, "atMs" bigint not null,
      "isOvertaken" bigint not null default 0
    );
    create index refused_starts_pile on "refusedStarts" ("pileId", "atMs");
    create index refused_starts_time on "refusedStarts" ("atMs");
    create table calls (
      id ${id}, version bigint not null default 1, "createdAtMs" bigint not null,
      "ownerId" bigint not null references owners (id),
      topic text not null,
      summary text not null,
      "followUpOn" text,
      outcome text,
      "doneAtMs" bigint,
      "doneBy" text,
      "createdBy" text not null
    );
    create index calls_owner on calls ("ownerId");
    create index calls_follow_up on calls ("followUpOn") where "doneAtMs" is null;
  `);
}

function fleet({ run, id }: Schema): Promise<void> {
  return run(`
    alter table piles add column iccid text;
    alter table piles add column "simExpiresOn" text;
    alter table piles add column "meterExpiresOn" text;
    create index piles_iccid on piles (substr(iccid, 1, 19));
    create index piles_model on piles (model, firmware, "retiredAtMs", "departmentId", "clientId");
    create index piles_sim_expiry on piles ("simExpiresOn");
    create index piles_meter_expiry on piles ("meterExpiresOn");
    create table incidents (
      id ${id},
      cause text not null,
      basis text not null,
      shared text not null,
      "startedAtMs" bigint not null,
      "endedAtMs" bigint
    );
    alter table alarms add column firmware text;
    alter table alarms add column "incidentId" bigint references incidents (id);
    alter table alarms add column "snoozedUntilMs" bigint;
    create index alarms_incident on alarms ("incidentId") where "incidentId" is not null;
    create index alarms_snoozed on alarms ("snoozedUntilMs") where "snoozedUntilMs" is not null;
    create index alarms_recent on alarms (kind, "lastAtMs");
    create table "savedViews" (
      id ${id},
      "userId" bigint not null references users (id) on delete cascade,
      list text not null,
      name text not null,
      filters text not null,
      unique ("userId", list, name)
    );
    create table "onlineSamples" (
      day text not null,
      "departmentId" bigint not null,
      "clientId" bigint not null,
      piles bigint not null,
      online bigint not null,
      primary key (day, "departmentId", "clientId")
    );
  `);
}

function firmware({ run, id }: Schema): Promise<void> {
  return run(`
    create table "firmwareChanges" (id ${id}, ${PILE}, before text, "atMs" bigint not null);
    create index firmware_changes_pile on "firmwareChanges" ("pileId", "atMs");
    create table "firmwareImages" (
      id ${id}, version bigint not null default 1, "createdAtMs" bigint not null,
      model text not null,
      firmware text not null,
      "clientId" bigint references clients (id),
      "fileId" text,
      "fileName" text,
      size bigint,
      sha256 text,
      "ftpUrl" text,
      certificate text,
      signature text,
      "createdBy" text not null
    );
    create table campaigns (
      id ${id},
      "imageId" bigint not null references "firmwareImages" (id),
      "baseUrl" text not null,
      "waveEnds" text not null,
      "windowFrom" text not null,
      "windowTo" text not null,
      "maxFailedPercent" bigint not null,
      "returnMinutes" bigint not null,
      "restMinutes" bigint not null,
      "atOnce" bigint not null,
      status text not null,
      wave bigint not null default 1,
      "waveDoneAtMs" bigint,
      "judgedFromMs" bigint not null,
      "createdBy" text not null,
      "createdAtMs" bigint not null,
      "changedAtMs" bigint not null
    );
    create table "campaignPiles" (
      "campaignId" bigint not null references campaigns (id),
      ${PILE},
      state text not null default 'waiting',
      wave bigint,
      "commandId" bigint,
      token text,
      "firmwareBefore" text,
      "sentAtMs" bigint,
      problem text,
      primary key ("campaignId", "pileId")
    );
    create index campaign_piles_state on "campaignPiles" ("campaignId", state);
    create index campaign_piles_sent on "campaignPiles" ("campaignId", "sentAtMs");
    create index campaign_piles_pile on "campaignPiles" ("pileId");
    create unique index campaign_piles_token on "campaignPiles" (token);
  `);
}

const READ_OUT = {
  cars: ['vin', 'plate'],
  cards: ['tag'],
  piles: ['code', 'serialNumber', 'iccid'],
  workOrders: ['orderCode'],
  devices: ['code', 'serialNumber'],
};

/** Each holds a number's last four characters, spelled exactly as `read-out.ts` asks for them. */
async function endingIndexes({ run, isSqlite }: Schema): Promise<void> {
  const folds = [...[...' -:._/'].map((sign) => [sign, '']), ['O', '0'], ['I', '1']];
  for (const [table, columns] of Object.entries(READ_OUT)) {
    for (const column of columns) {
      const plain = folds.reduce((inner, [from, to]) => `replace(${inner}, '${from}', '${to}')`, `upper("${column}")`);
      const ending = isSqlite ? `substr(${plain}, -4)` : `"right"(${plain}, 4)`;
      await run(`create index "${table}_${column}_ending" on "${table}" (${ending})`);
    }
  }
}
