import { sql } from 'kysely';
import { mayCall } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-orders';
import type { WorkOrder } from '../../../contract/work-orders/work-orders';
import { extraCableFen } from '../../../pricing/cable';
import type { Actor } from '../../kernel/actor';
import { maySee, seesEverything } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, pageFrom, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import type { StaffMember } from '../accounts/rights';
import { firmIdOf, staffWithRights, subtreeOf } from '../accounts/rights';
import { findFirm } from '../firms/queries';
import { divisionName } from '../regions/divisions';
import { DUE_WITHIN_MS, workOrderFilters } from './filters';

export type NamedWorkOrder = Row<'workOrders'> &
  Pick<WorkOrder, 'ownerName' | 'pileCode' | 'departmentName' | 'assigneeName' | 'clientName' | 'vin'>;

export function visibleWorkOrders(db: Db, actor: Actor) {
  return db
    .selectFrom('workOrders')
    .leftJoin('owners', 'owners.id', 'workOrders.ownerId')
    .leftJoin('piles', 'piles.id', 'workOrders.pileId')
    .leftJoin('departments', 'departments.id', 'workOrders.departmentId')
    .leftJoin('users', 'users.id', 'workOrders.assigneeId')
    .leftJoin('clients', 'clients.id', 'workOrders.clientId')
    .leftJoin('cars', 'cars.id', 'workOrders.carId')
    .selectAll('workOrders')
    .select([
      'owners.name as ownerName',
      'piles.code as pileCode',
      'departments.name as departmentName',
      'users.username as assigneeName',
      'clients.name as clientName',
      'cars.vin',
    ])
    .where(mayRead.workOrders(actor));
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
  // During a pause, each limit is shown as it would stand if work resumed now.
  const dueAt = (atMs: number | null): string | null =>
    row.endedAtMs === null ? isoOf(atMs && atMs + (row.pausedAtMs ? Date.now() - row.pausedAtMs : 0)) : null;
  return {
    ...row,
    remainingMs,
    urgency,
    regionName: row.regionCode && divisionName(row.regionCode),
    quoteFen: row.surveyedCm === null ? null : cableFen(row, row.surveyedCm) + row.quotedExtrasFen,
    dispatchedAt: isoOf(row.dispatchedAtMs),
    contactDueAt: dueAt(row.contactDueAtMs),
    surveyDueAt: dueAt(row.surveyDueAtMs),
    appointmentAt: isoOf(row.appointmentAtMs),
    deadlineAt: isoOf(urgency === 'paused' ? Date.now() + (remainingMs ?? 0) : row.deadlineAtMs),
    createdAt: isoOf(row.createdAtMs),
    endedAt: isoOf(row.endedAtMs),
  };
}

export function listWorkOrders(
  { db, actor, zone }: View,
  input: Given<typeof api.listWorkOrders>,
): Promise<Page<WorkOrder>> {
  return paginate(visibleWorkOrders(db, actor).where(workOrderFilters(input, { actor, zone })), input, {
    sorting: {
      id: 'workOrders.id',
      deadlineAt: 'deadlineAtMs',
      createdAt: 'workOrders.createdAtMs',
      endedAt: 'endedAtMs',
      appointmentAt: 'appointmentAtMs',
      contactMs: 'contactMs',
      workMs: 'workMs',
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

/** Work goes to a department that the dispatcher sees, or to any firm. A firm passes it on only within itself. */
export async function mayDispatchTo(db: Db, actor: Actor, departmentId: number): Promise<boolean> {
  const firmId = await firmIdOf(db, departmentId);
  if (actor.firmId !== null) return firmId === actor.firmId && maySee(actor, departmentId);
  return maySee(actor, departmentId) || (firmId !== null && !!(await findFirm(db, actor, firmId)));
}

export async function listWorkers(
  { db, actor }: View,
  input: Given<typeof api.listWorkers>,
): Promise<Page<StaffMember>> {
  const workers = (await mayDispatchTo(db, actor, input.departmentId)) ? await workersOf(db, input.departmentId) : [];
  const sought = input.name?.toLowerCase() ?? '';
  return pageFrom(
    workers.filter(({ username }) => username.toLowerCase().includes(sought)),
    input,
  );
}

/** Whether the actor is limited to the department that does this work. */
export function isOfInstaller(actor: Actor, { departmentId }: Row<'workOrders'>): boolean {
  return !seesEverything(actor) && actor.clientId === null && actor.departmentId === departmentId;
}
