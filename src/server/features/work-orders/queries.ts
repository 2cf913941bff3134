import { type Expression, type SqlBool, sql } from 'kysely';
import type * as z from 'zod';
import { HOUR_MS } from '../../../calendar/business-time';
import { DUE_WITHIN_HOURS, type listWorkOrders, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { OPEN_STAGES } from '../../../contract/work-orders/work-steps';
import { extraCableFen } from '../../../pricing/cable';
import type { Actor } from '../../kernel/actor';
import { inScope, userIdOf } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { maskAddress, maskPhone, maskPhonesIn } from '../../kernel/masking';
import { allOf, among, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { divisionName } from '../regions/divisions';

export type NamedWorkOrder = Row<'workOrders'> &
  Pick<WorkOrder, 'ownerName' | 'pileCode' | 'departmentName' | 'assigneeName'>;

const DUE_WITHIN_MS = DUE_WITHIN_HOURS * HOUR_MS;
const isOpen = among('workOrders.stage', OPEN_STAGES);

export function visibleWorkOrders(db: Db, actor: Pick<Actor, 'scope'>) {
  return db
    .selectFrom('workOrders')
    .leftJoin('owners', 'owners.id', 'workOrders.ownerId')
    .leftJoin('piles', 'piles.id', 'workOrders.pileId')
    .leftJoin('departments', 'departments.id', 'workOrders.departmentId')
    .leftJoin('users', 'users.id', 'workOrders.assigneeId')
    .selectAll('workOrders')
    .select([
      'owners.name as ownerName',
      'piles.code as pileCode',
      'departments.name as departmentName',
      'users.username as assigneeName',
    ])
    .where(inScope(actor, 'workOrders.departmentId'));
}

/** The work orders whose clock is running, and that are near their deadline or past it. */
function hasUrgency(urgency: 'due' | 'overdue' | 'paused'): Expression<SqlBool> {
  if (urgency === 'paused') return allOf(isOpen, sql`"workOrders"."pausedAtMs" is not null`);
  const beforeMs = Date.now() + (urgency === 'due' ? DUE_WITHIN_MS : 0);
  return allOf(isOpen, sql`"workOrders"."pausedAtMs" is null and "workOrders"."deadlineAtMs" < ${beforeMs}`);
}

export function workOrderFilters(
  input: z.output<NonNullable<typeof listWorkOrders.input>>,
  actor: Actor,
): Expression<SqlBool> {
  const { stage, urgency, keyword } = input;
  return allOf(
    stage === 'open' ? isOpen : equals('workOrders.stage', stage),
    urgency && hasUrgency(urgency),
    input.mine && equals('workOrders.assigneeId', userIdOf(actor)),
    ...(['kind', 'departmentId', 'ownerId', 'pileId', 'alarmId'] as const).map((name) =>
      equals(`workOrders.${name}`, input[name]),
    ),
    keyword &&
      anyOf(
        contains('owners.name', keyword),
        contains('piles.code', keyword),
        among('workOrders.id', /^#?\d{1,9}$/.test(keyword) ? [Number(keyword.replace('#', ''))] : []),
      ),
  );
}

/** The price of a length of cable, on the terms of the work order's survey. */
export function cableFen({ packageCm, fenPerMetre }: Row<'workOrders'>, cableCm: number): number {
  return extraCableFen(cableCm, packageCm ?? 0, fenPerMetre ?? 0);
}

function urgencyOf(row: Row<'workOrders'>, remainingMs: number | null): WorkOrder['urgency'] {
  if (row.endedAtMs !== null || remainingMs === null) return null;
  if (row.pausedAtMs !== null) return 'paused';
  if (remainingMs < 0) return 'overdue';
  return remainingMs < DUE_WITHIN_MS ? 'due' : 'onTime';
}

export function showWorkOrder(row: NamedWorkOrder): WorkOrder {
  const clockMs = row.pausedAtMs ?? row.endedAtMs ?? Date.now();
  const remainingMs = row.deadlineAtMs === null ? null : row.deadlineAtMs - clockMs;
  const urgency = urgencyOf(row, remainingMs);
  return {
    ...row,
    remainingMs,
    urgency,
    phone: row.phone && maskPhone(row.phone),
    address: row.address && maskAddress(row.address),
    regionName: row.regionCode && divisionName(row.regionCode),
    description: row.description && maskPhonesIn(row.description),
    quoteFen: row.surveyedCm === null ? null : cableFen(row, row.surveyedCm),
    deadlineAt: isoOf(urgency === 'paused' ? Date.now() + (remainingMs ?? 0) : row.deadlineAtMs),
    createdAt: isoOf(row.createdAtMs),
    endedAt: isoOf(row.endedAtMs),
  };
}
