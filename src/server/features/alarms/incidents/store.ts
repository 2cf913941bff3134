import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { MINUTE_MS } from '../../../../calendar/business-time';
import { mayCall } from '../../../../contract/kernel/access';
import { maySee, SYSTEM } from '../../../kernel/actor';
import type { Core } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import { amongMany } from '../../../platform/db/bulk-rows';
import { countOf, countWhere } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { notifyUser } from '../../accounts/notices/notify';
import { staffWithRights } from '../../accounts/rights';
import { openAlarmsOfPiles, raiseAlarm } from '../store';
import type { Group } from './grouping';
import { titleOf } from './words';

/** An incident is over once no more than this part of its alarms is open. A few piles always stay down. */
const LEFT_OPEN_SHARE = 0.1;

export function openIncidents(db: Db): Promise<Row<'incidents'>[]> {
  return db.selectFrom('incidents').selectAll().where('endedAtMs', 'is', null).orderBy('id').execute();
}

/** The open incident of this group, which is begun if there is none. */
export async function incidentOf(
  tx: Db,
  { cause, basis, shared }: Omit<Group, 'failures'>,
  startedAtMs: number,
): Promise<{ incident: Row<'incidents'>; isNew: boolean }> {
  const known = (await openIncidents(tx)).find(
    (each) => each.cause === cause && each.basis === basis && each.shared === shared,
  );
  if (known) return { incident: known, isNew: false };
  const adding = tx.insertInto('incidents').values({ cause, basis, shared, startedAtMs });
  return { incident: await adding.returningAll().executeTakeFirstOrThrow(), isNew: true };
}

/** Puts these piles' alarms under an incident. Those that are still offline get theirs now, without the usual wait. */
export async function addToIncident(
  { tx, atMs }: Change,
  incident: Row<'incidents'>,
  pileIds: number[],
): Promise<void> {
  const { id: incidentId, cause } = incident;
  if (cause === 'offline') {
    const piles = tx
      .selectFrom('piles')
      .select('id')
      .where(amongMany(tx, 'id', pileIds));
    const alarmed = new Set((await openAlarmsOfPiles(tx, pileIds, 'offline')).map(({ pileId }) => pileId));
    for (const { id } of await piles.where('linkId', 'is', null).execute())
      if (!alarmed.has(id)) await raiseAlarm(tx, { pileId: id, cause }, atMs);
  }
  await tx
    .updateTable('alarms')
    .set({ incidentId })
    .where(amongMany(tx, 'pileId', pileIds))
    .where('cause', '=', cause)
    .where('endedAtMs', 'is', null)
    .execute();
}

/** Gives one notice to each person who sees any of the incident's open alarms, with the number that they see. */
export async function notifyOfIncident({ tx, atMs }: Change, incident: Row<'incidents'>): Promise<void> {
  const places = await tx
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .select(['departmentId', 'clientId', sql<number>`count(*)`.as('piles')])
    .where('incidentId', '=', incident.id)
    .where('endedAtMs', 'is', null)
    .groupBy(['departmentId', 'clientId'])
    .execute();
  const title = titleOf(incident);
  for (const { id, rights } of await staffWithRights(tx)) {
    const seen = places.filter(({ departmentId, clientId }) => maySee(rights, departmentId, clientId));
    const count = seen.reduce((sum, { piles }) => sum + piles, 0);
    if (!count || !mayCall(rights, 'read:alarm')) continue;
    const text =
      incident.endedAtMs === null
        ? { zh: `集中故障（${count} 台）· ${title.zh}`, en: `Incident (${count} piles) · ${title.en}` }
        : {
            zh: `集中故障已结束，仍有 ${count} 台未恢复 · ${title.zh}`,
            en: `Incident over, with ${count} still not well · ${title.en}`,
          };
    await notifyUser(tx, id, 'notice', { text, link: `/operations/incidents/${incident.id}`, atMs });
  }
}

function recovered(db: Db): Promise<Row<'incidents'>[]> {
  const count = (only?: Expression<SqlBool>) => countOf('alarms', 'incidentId', 'incidents.id', only);
  return db
    .selectFrom('incidents')
    .selectAll()
    .where('endedAtMs', 'is', null)
    .where(sql<SqlBool>`${count(sql`counted."endedAtMs" is null`)} <= ${sql.lit(LEFT_OPEN_SHARE)} * ${count()}`)
    .execute();
}

/** Piles come back over some minutes. An incident ends once all have, or nearly all and no more are coming. */
const STRAGGLERS_MS = 5 * MINUTE_MS;

export async function endRecoveredIncidents({ db, change }: Core): Promise<void> {
  for (const incident of await recovered(db)) {
    const { open, lastEndMs } = await db
      .selectFrom('alarms')
      .select([countWhere(sql`"endedAtMs" is null`).as('open'), sql<number>`max("endedAtMs")`.as('lastEndMs')])
      .where('incidentId', '=', incident.id)
      .executeTakeFirstOrThrow();
    if (open && Date.now() - lastEndMs < STRAGGLERS_MS) continue;
    await change(SYSTEM, async (edit) => {
      await edit.tx.updateTable('incidents').set({ endedAtMs: edit.atMs }).where('id', '=', incident.id).execute();
      edit.hint('alarm');
      await notifyOfIncident(edit, { ...incident, endedAtMs: edit.atMs });
    });
  }
}
