import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type * as api from '../../../contract/firm-pay/scorecards';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Page } from '../../kernel/lists';
import { pageFrom } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, countWhere, equals } from '../../platform/db/conditions';
import { visibleFirms } from '../firms/queries';
import { OUTCOMES, workOrderFilters } from '../work-orders/filters';

export async function listScorecards(
  view: View,
  input: Given<typeof api.listScorecards>,
): Promise<Page<api.Scorecard>> {
  const { db, actor } = view;
  const mean = (column: string): RawBuilder<number | null> => sql`cast(round(avg(${sql.ref(column)})) as bigint)`;
  const measured = await db
    .selectFrom('workOrders')
    .select([
      'firmId',
      sql<number>`count(*)`.as('installations'),
      sql<number>`count("contactMs")`.as('contacted'),
      mean('contactMs').as('contactMs'),
      mean('workMs').as('workMs'),
      ...(['onTime', 'firstPass', 'repaired'] as const).map((name) => countWhere(OUTCOMES[name]).as(name)),
    ])
    .where(mayRead.workOrders(actor))
    .where(workOrderFilters({ ...input, kind: 'install', stage: 'done' }, view))
    .groupBy('firmId')
    .execute();
  const nothing = {
    installations: 0,
    contacted: 0,
    contactMs: null,
    workMs: null,
    onTime: 0,
    firstPass: 0,
    repaired: 0,
  };
  const firms = await visibleFirms(db, actor)
    .where(allOf(equals('firms.id', input.firmId)))
    .orderBy('firms.id')
    .execute();
  const cards = firms.map(({ id, name }) => ({
    ...nothing,
    ...measured.find(({ firmId }) => firmId === id),
    id,
    firmName: name,
  }));
  return pageFrom(
    cards.sort((a, b) => b.installations - a.installations),
    input,
  );
}
