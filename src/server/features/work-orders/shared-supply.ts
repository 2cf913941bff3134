import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Phase } from '../../../contract/supplies/supplies';
import type * as api from '../../../contract/work-orders/work-order-steps';
import type { Actor } from '../../kernel/actor';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { paginate } from '../../kernel/lists';
import { referred } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead, underDepartment } from '../../kernel/visibility';
import { allOf, anyOf, contains, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { joinSupply } from '../supplies/membership';
import { bestPhaseOn } from '../supplies/queries';
import { findWorkOrder } from './store';

type WorkOrder = Row<'workOrders'>;

/** Whoever surveys may choose among the supplies of the department that manages the work, though they see no more of them. */
function suppliesFor(db: Db, actor: Actor, { managingDepartmentId }: WorkOrder) {
  const managed = underDepartment('supplies.departmentId', managingDepartmentId ?? 0);
  return db
    .selectFrom('supplies')
    .selectAll()
    .where(anyOf(mayRead.supplies(actor), managed, allOf(hasValue('supplies.departmentId', false))));
}

async function phaseFor(db: Db, supply: Row<'supplies'>): Promise<Phase> {
  const surveyed = db
    .selectFrom('workOrders')
    .select(['supplyId', 'phase'])
    .where('stage', '=', 'install')
    .where('supplyId', 'is not', null);
  return bestPhaseOn(db, supply, await surveyed.execute());
}

export async function listSupplyChoices(
  { db, actor }: View,
  input: Given<typeof api.listSupplyChoices>,
): Promise<OutputOf<typeof api.listSupplyChoices>> {
  refuseClients(actor);
  const choices = suppliesFor(db, actor, await findWorkOrder(db, actor, input.workOrderId));
  const parentName = sql<string | null>`(select name from supplies as parent where parent.id = supplies."parentId")`;
  return paginate(
    choices.select(parentName.as('parentName')).where(allOf(input.name && contains('name', input.name))),
    input,
    { newestFirst: ['id'], show: (row) => row },
  );
}

export async function chooseSupply(
  { tx, actor }: Change,
  order: WorkOrder,
  supplyId: number | null | undefined,
): Promise<Pick<WorkOrder, 'supplyId' | 'phase'>> {
  if (!supplyId) return { supplyId: null, phase: null };
  const supply = referred(
    'supplyId',
    await suppliesFor(tx, actor, order).where('id', '=', supplyId).executeTakeFirst(),
  );
  return { supplyId, phase: await phaseFor(tx, supply) };
}

/** From the moment that it is mounted, since its trial charge already draws on the supply. */
export async function putOnSupply(change: Change, { supplyId, phase }: WorkOrder, pileId: number): Promise<void> {
  if (supplyId) await joinSupply(change, pileId, supplyId, phase);
}
