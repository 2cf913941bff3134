import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type * as api from '../../../../contract/alarms/incidents';
import type { Incident } from '../../../../contract/alarms/incidents';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Language } from '../../../../contract/kernel/text';
import type { Page } from '../../../kernel/lists';
import { isoOf, paginate } from '../../../kernel/lists';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { allOf, countWhere, hasValue } from '../../../platform/db/conditions';
import type { Row } from '../../../platform/db/database';
import { ADVICE, titleOf } from './words';

/** An incident is seen by whoever sees one of its piles. */
function visibleIncidents({ db, actor }: View) {
  const own = db
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .where(sql<SqlBool>`alarms."incidentId" = incidents.id`)
    .where(mayRead.piles(actor));
  return db
    .selectFrom('incidents')
    .selectAll()
    .select([
      sql<number>`${own.select(sql`count(distinct "pileId")`.as('piles'))}`.as('piles'),
      sql<number>`${own.select(countWhere(sql`alarms."endedAtMs" is null`).as('open'))}`.as('openAlarms'),
    ])
    .where((eb) => eb.exists(own.select('alarms.id')));
}

function showIncident(row: Row<'incidents'> & Pick<Incident, 'piles' | 'openAlarms'>, language: Language): Incident {
  return {
    ...row,
    title: titleOf(row)[language],
    advice: ADVICE[row.basis][language],
    open: row.endedAtMs === null,
    startedAt: isoOf(row.startedAtMs),
    endedAt: isoOf(row.endedAtMs),
  };
}

export function listIncidents(view: View, input: Given<typeof api.listIncidents>): Promise<Page<Incident>> {
  const hasEnded = input.open === undefined ? undefined : !input.open;
  return paginate(visibleIncidents(view).where(allOf(hasValue('incidents.endedAtMs', hasEnded))), input, {
    newestFirst: ['id'],
    show: (row) => showIncident(row, view.language),
  });
}

export async function getIncident(view: View, id: number): Promise<Incident> {
  return showIncident(found(await visibleIncidents(view).where('id', '=', id).executeTakeFirst()), view.language);
}
