import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, MINUTE_MS } from '../../../../calendar/business-time';
import { SYSTEM } from '../../../kernel/actor';
import type { App, Core } from '../../../kernel/app';
import { inChunks } from '../../../platform/db/chunks';
import type { Db } from '../../../platform/db/database';
import { isInService } from '../../piles/filters';
import { cityCodeOfPile } from '../../piles/groups';
import { alarmRules } from '../rules';
import type { Census, Failure, Group } from './grouping';
import { findIncidents, largeGroups } from './grouping';
import { addToIncident, endRecoveredIncidents, incidentOf, notifyOfIncident, openIncidents } from './store';

/** Failures this close together may be one incident. */
const TOGETHER_MS = 15 * MINUTE_MS;
/** A dead connection is noticed only after some missed heartbeats, so for this long stragglers join their incident. */
const JOINING_MS = 30 * MINUTE_MS;
/** Carrier, province, year and supplier. */
const SIM_RANGE_LENGTH = 13;
const PILES_PER_COMMIT = 200;

const TRAITS = [
  cityCodeOfPile.as('city'),
  sql<string | null>`piles.model`.as('model'),
  sql<string | null>`coalesce(piles.model || ' ', '') || piles.firmware`.as('firmware'),
  sql<string | null>`substr(piles.iccid, 1, ${sql.lit(SIM_RANGE_LENGTH)})`.as('simRange'),
  sql<string>`''`.as('fleet'),
];

/** Piles that dropped after `fromMs`, and that no incident or person has dealt with since. */
function droppedPiles(db: Db, fromMs: number) {
  return db
    .selectFrom('piles')
    .where('linkId', 'is', null)
    .where('lastSeenAtMs', '>', fromMs)
    .where(isInService)
    .where(sql<SqlBool>`not exists (select 1 from alarms where alarms."pileId" = piles.id and alarms.cause = 'offline'
      and alarms."lastAtMs" >= piles."lastSeenAtMs" and (alarms."incidentId" is not null or alarms."endedAtMs" is not null))`);
}

function newFaults(db: Db, fromMs: number) {
  return db
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .where('raisedAtMs', '>', fromMs)
    .where('kind', '=', 'fault')
    .where('endedAtMs', 'is', null)
    .where('incidentId', 'is', null);
}

/** Piles that were heard from in the last month. Those that are long gone cannot fail. */
function takeCensus(db: Db): Promise<Census> {
  return db
    .selectFrom('piles')
    .select([...TRAITS, sql<number>`count(*)`.as('piles')])
    .where(isInService)
    .where('lastSeenAtMs', '>', Date.now() - 30 * DAY_MS)
    .groupBy(sql`1, 2, 3, 4`)
    .execute();
}

async function storeGroup({ change }: Core, group: Group): Promise<void> {
  const startedAtMs = group.failures.reduce((first, { atMs }) => Math.min(first, atMs), Number.POSITIVE_INFINITY);
  const { incident, isNew } = await change(SYSTEM, ({ tx }) => incidentOf(tx, group, startedAtMs));
  for (const pileIds of inChunks(
    group.failures.map(({ pileId }) => pileId),
    PILES_PER_COMMIT,
  ))
    await change(SYSTEM, (edit) => addToIncident(edit, incident, pileIds), { chore: 'incidents' });
  if (isNew) await change(SYSTEM, (edit) => notifyOfIncident(edit, incident));
}

async function sortIntoIncidents(app: App, failures: Failure[], leastPiles: number): Promise<void> {
  let rest = failures;
  for (const { cause, basis, shared, startedAtMs } of await openIncidents(app.db)) {
    const fits = (failure: Failure): boolean =>
      failure.cause === cause && failure[basis] === shared && failure.atMs - startedAtMs < JOINING_MS;
    const joining = rest.filter((failure) => fits(failure) && failure.hasLasted);
    if (joining.length) await storeGroup(app, { cause, basis, shared, failures: joining });
    rest = rest.filter((failure) => !fits(failure));
  }
  if (!largeGroups(rest, leastPiles).length) return;
  for (const group of findIncidents(rest, await takeCensus(app.reader), leastPiles)) await storeGroup(app, group);
}

/**
 * Gives the function that looks for piles which failed together. Piles that were last heard before `startedMs` were cut
 * off by this server's own restart. While nothing changes, a look reads only counts.
 */
export function incidentWatch(app: App, startedMs: number): () => Promise<void> {
  const { db } = app;
  let lastSeen = '';
  return async () => {
    await endRecoveredIncidents(app);
    const { incidentPiles, incidentSeconds } = await alarmRules(db);
    const lastingMs = Date.now() - incidentSeconds * 1000;
    const dropped = droppedPiles(db, Math.max(startedMs, lastingMs - TOGETHER_MS));
    const faults = newFaults(db, Date.now() - TOGETHER_MS);
    const tally = [sql<number>`count(*)`.as('count'), sql<number>`sum(piles.id)`.as('sum')] as const;
    const tallies = [
      await dropped.select(tally).where('lastSeenAtMs', '<=', lastingMs).executeTakeFirstOrThrow(),
      await faults.select(tally).executeTakeFirstOrThrow(),
    ];
    const seen = JSON.stringify([tallies, incidentPiles]);
    if (seen !== lastSeen && tallies.some(({ count }) => count)) {
      const offline = await dropped.select([...TRAITS, 'id as pileId', 'lastSeenAtMs']).execute();
      const faulted = await faults.select([...TRAITS, 'pileId', 'cause', 'raisedAtMs as atMs']).execute();
      const failures = [
        ...offline.map(({ lastSeenAtMs, ...pile }): Failure => {
          const atMs = Number(lastSeenAtMs);
          return { ...pile, atMs, cause: 'offline', hasLasted: atMs <= lastingMs };
        }),
        ...faulted.map((fault) => ({ ...fault, hasLasted: true })),
      ];
      await sortIntoIncidents(app, failures, incidentPiles);
    }
    lastSeen = seen;
  };
}
