import { type Expression, type SqlBool, sql } from 'kysely';
import { HOUR_MS } from '../../../calendar/business-time';
import { mayCall } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-orders';
import type { WorkOrder } from '../../../contract/work-orders/work-orders';
import { DUE_WITHIN_HOURS } from '../../../contract/work-orders/work-orders';
import { OPEN_STAGES } from '../../../contract/work-orders/work-steps';
import { extraCableFen } from '../../../pricing/cable';
import type { Actor } from '../../kernel/actor';
import { maySee, userIdOf } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, pageFrom, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, among, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import type { StaffMember } from '../accounts/rights';
import { staffWithRights, subtreeOf } from '../accounts/rights';
import { divisionName } from '../regions/divisions';

export type NamedWorkOrder = Row<'workOrders'> &
  Pick<WorkOrder, 'ownerName' | 'pileCode' | 'departmentName' | 'assigneeName'>;

const DUE_WITHIN_MS = DUE_WITHIN_HOURS * HOUR_MS;
const isOpen = among('workOrders.stage', OPEN_STAGES);

export function visibleWorkOrders(db: Db, actor: Actor) {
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
    .where(mayRead.workOrders(actor));
}

/** The work orders whose clock is running, and that are near their deadline or past it. */
function hasUrgency(urgency: 'due' | 'overdue' | 'paused'): Expression<SqlBool> {
  if (urgency === 'paused') return allOf(isOpen, sql`"workOrders"."pausedAtMs" is not null`);
  const beforeMs = Date.now() + (urgency === 'due' ? DUE_WITHIN_MS : 0);
  return allOf(isOpen, sql`"workOrders"."pausedAtMs" is null and "workOrders"."deadlineAtMs" < ${beforeMs}`);
}

function workOrderFilters(input: Given<typeof api.listWorkOrders>, actor: Actor): Expression<SqlBool> {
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
        nameContains('owners.name', keyword),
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
    regionName: row.regionCode && divisionName(row.regionCode),
    quoteFen: row.surveyedCm === null ? null : cableFen(row, row.surveyedCm),
    deadlineAt: isoOf(urgency === 'paused' ? Date.now() + (remainingMs ?? 0) : row.deadlineAtMs),
    createdAt: isoOf(row.createdAtMs),
    endedAt: isoOf(row.endedAtMs),
  };
}

export function listWorkOrders({ db, actor }: View, input: Given<typeof api.listWorkOrders>): Promise<Page<WorkOrder>> {
  return paginate(visibleWorkOrders(db, actor).where(workOrderFilters(input, actor)), input, {
    sorting: {
      id: 'workOrders.id',
      deadlineAt: 'deadlineAtMs',
      createdAt: 'workOrders.createdAtMs',
      endedAt: 'endedAtMs',
    },
    newestFirst: [sql`"endedAtMs" is null`, 'workOrders.id'],
    show: showWorkOrder,
  });
}

/** The staff of a department, or below it, who may work on its work orders. */
export async function workersOf(db: Db, departmentId: number): Promise<StaffMember[]> {
  const staff = await staffWithRights(db, among('departmentId', await subtreeOf(db, departmentId)));
  return staff.filter(({ rights }) => mayCall(rights, 'write:workOrder') && maySee(rights, departmentId));
}

export async function listWorkers(
  { db, actor }: View,
  input: Given<typeof api.listWorkers>,
): Promise<Page<StaffMember>> {
  const workers = maySee(actor, input.departmentId) ? await workersOf(db, input.departmentId) : [];
  const sought = input.name?.toLowerCase() ?? '';
  return pageFrom(
    workers.filter(({ username }) => username.toLowerCase().includes(sought)),
    input,
  );
}
