import type { Expression, RawBuilder, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, HOUR_MS } from '../../../calendar/business-time';
import { DUE_WITHIN_HOURS, type WorkOrderFilter } from '../../../contract/work-orders/work-orders';
import { OPEN_STAGES, REPAIRED_WITHIN_DAYS } from '../../../contract/work-orders/work-steps';
import { userIdOf } from '../../kernel/actor';
import { withinDays } from '../../kernel/dated';
import type { View } from '../../kernel/view';
import { underDepartment } from '../../kernel/visibility';
import { allOf, among, anyOf, contains, equals, sameText } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import { inDivision } from '../regions/divisions';

export const DUE_WITHIN_MS = DUE_WITHIN_HOURS * HOUR_MS;

const column = (name: keyof Row<'workOrders'>): RawBuilder<unknown> => sql.ref(`workOrders.${name}`);
const isOpen = among('workOrders.stage', OPEN_STAGES);

/** The work orders whose clock is running, and that are near a time limit or past it. */
function hasUrgency(urgency: NonNullable<WorkOrderFilter['urgency']>): Expression<SqlBool> {
  if (urgency === 'paused') return allOf(isOpen, sql`${column('pausedAtMs')} is not null`);
  const limits = {
    due: 'deadlineAtMs',
    overdue: 'deadlineAtMs',
    contactOverdue: 'contactDueAtMs',
    surveyOverdue: 'surveyDueAtMs',
  } as const;
  const beforeMs = Date.now() + (urgency === 'due' ? DUE_WITHIN_MS : 0);
  return allOf(isOpen, sql`${column('pausedAtMs')} is null and ${column(limits[urgency])} < ${beforeMs}`);
}

/** A scorecard counts by these too, so that each of its figures is the length of a list. */
export const OUTCOMES: Record<NonNullable<WorkOrderFilter['outcome']>, Expression<SqlBool>> = {
  onTime: sql`${column('lateMs')} = 0`,
  late: sql`${column('lateMs')} > 0`,
  firstPass: sql`${column('returns')} = 0 and ${column('stage')} = 'done'`,
  returned: sql`${column('returns')} > 0`,
  repaired: sql`${column('kind')} = 'install' and ${column('stage')} = 'done' and exists (
    select 1 from "workOrders" as later
    where later."pileId" = ${column('pileId')} and later.kind = 'repair' and later.stage != 'cancelled'
    and later."createdAtMs" - ${column('endedAtMs')} between 0 and ${sql.lit(REPAIRED_WITHIN_DAYS * DAY_MS)})`,
};

const PAYMENTS: Record<NonNullable<WorkOrderFilter['payment']>, Expression<SqlBool>> = {
  due: sql`${column('paidFen')} < ${column('feeFen')}`,
  overpaid: sql`${column('endedAtMs')} is not null and ${column('paidFen')} > coalesce(${column('feeFen')}, 0)`,
};

/** By its own number, or part of its client's or of its VIN. */
function workOrderNumbered(keyword: string): Expression<SqlBool> {
  return anyOf(
    contains('workOrders.orderCode', keyword),
    sql`${column('carId')} in (select id from cars where ${contains('vin', keyword)})`,
    among('workOrders.id', /^#?\d{1,9}$/.test(keyword) ? [Number(keyword.replace('#', ''))] : []),
  );
}

export function workOrderFilters(
  input: WorkOrderFilter,
  { actor, zone }: Pick<View, 'actor' | 'zone'>,
): Expression<SqlBool> {
  const { stage, urgency, keyword, outcome, payment, orderCode, managingDepartmentId, regionCode } = input;
  return allOf(
    stage === 'open' ? isOpen : equals('workOrders.stage', stage),
    urgency && hasUrgency(urgency),
    input.mine && equals('workOrders.assigneeId', userIdOf(actor)),
    input.forMe && sql`coalesce(${column('assigneeId')}, ${userIdOf(actor)}) = ${userIdOf(actor)}`,
    ...(['kind', 'clientId', 'departmentId', 'firmId', 'ownerId', 'pileId', 'alarmId'] as const).map((name) =>
      equals(`workOrders.${name}`, input[name]),
    ),
    orderCode && sameText('workOrders.orderCode', orderCode),
    managingDepartmentId && underDepartment('workOrders.managingDepartmentId', managingDepartmentId),
    regionCode && inDivision('workOrders.regionCode', regionCode),
    outcome && OUTCOMES[outcome],
    payment && PAYMENTS[payment],
    withinDays('workOrders.createdAtMs', input, zone),
    withinDays('workOrders.endedAtMs', { from: input.endedFrom, to: input.endedTo }, zone),
    keyword && anyOf(nameContains('owners.name', keyword), contains('piles.code', keyword), workOrderNumbered(keyword)),
  );
}
