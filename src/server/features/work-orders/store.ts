import type { Insertable, Updateable } from 'kysely';
import type { EventFacts } from '../../../contract/work-orders/work-orders';
import { type Step, stageAfter, type WorkOrderEventKind } from '../../../contract/work-orders/work-steps';
import { STAGE_NAMES } from '../../../contract/work-orders/work-words';
import type { Actor } from '../../kernel/actor';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { withoutIdNumbers } from '../../kernel/masking';
import { staleEdit } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row, Tables } from '../../platform/db/database';
import { isToldToClients, queueWorkDeliveries } from '../webhooks/deliveries';
import { type NamedWorkOrder, visibleWorkOrders } from './queries';

type WorkOrder = Row<'workOrders'>;

export interface Entry {
  values?: Updateable<Tables['workOrders']>;
  facts?: EventFacts;
  note?: string | null | undefined;
}

export async function findWorkOrder(db: Db, actor: Actor, id: number): Promise<NamedWorkOrder> {
  return found(await visibleWorkOrders(db, actor).where('workOrders.id', '=', id).executeTakeFirst());
}

export async function findOpen({ tx, actor }: Pick<Change, 'tx' | 'actor'>, id: number): Promise<NamedWorkOrder> {
  const order = await findWorkOrder(tx, actor, id);
  if (order.endedAtMs !== null)
    throw new Refusal(409, 'workOrderEnded', { zh: '此工单已经结束', en: 'This work order has ended' });
  return order;
}

/** A work order on which this step may be taken now. */
export async function readyFor(change: Change, id: number, step: Step): Promise<NamedWorkOrder> {
  const order = await findOpen(change, id);
  if (['dispatch', 'survey', 'install', 'repair'].includes(step)) refuseClients(change.actor);
  if (!stageAfter(order, step)) {
    const { zh, en } = STAGE_NAMES[order.stage];
    throw new Refusal(409, 'stepNotAllowed', {
      zh: `此工单现在是“${zh}”，不能执行这一步`,
      en: `This work order is at "${en}", where that step is not allowed`,
    });
  }
  if (order.pausedAtMs !== null && step !== 'cancel') {
    throw new Refusal(409, 'workOrderPaused', {
      zh: '此工单已暂停，请先恢复',
      en: 'This work order is paused. Resume it first',
    });
  }
  return order;
}

async function addEvent(change: Change, id: number, kind: WorkOrderEventKind, entry: Entry = {}): Promise<void> {
  const { tx, actor, atMs } = change;
  const { facts = {}, note } = entry;
  const event = { kind, atMs, facts: JSON.stringify(facts), note: note && withoutIdNumbers(note) };
  await tx
    .insertInto('workOrderEvents')
    .values({ ...event, workOrderId: id, createdBy: actor.name })
    .execute();
  change.audit({ subject: `#${id}`, detail: facts });
}

async function tellClient({ tx, atMs }: Change, order: WorkOrder, step: WorkOrderEventKind): Promise<void> {
  const { id, clientId, orderCode, kind, stage, pileId } = order;
  if (clientId === null || !isToldToClients(step)) return;
  const pileCode = pileId === null ? null : (await pileOfWorkOrder(tx, order)).code;
  const facts = {
    id,
    orderCode,
    kind,
    stage,
    step,
    pileCode,
    paused: order.pausedAtMs !== null && order.endedAtMs === null,
  };
  await queueWorkDeliveries(
    tx,
    clientId,
    { ...facts, appointmentAt: isoOf(order.appointmentAtMs), deadlineAt: isoOf(order.deadlineAtMs) },
    atMs,
  );
}

/** How long the present installer has had it, without pauses. */
export function runningMs({ dispatchedAtMs, pausedAtMs, pausedMs }: WorkOrder, atMs: number): number {
  return Math.max(0, (pausedAtMs ?? atMs) - (dispatchedAtMs ?? atMs) - pausedMs);
}

/** What handing the work in settles. Only the first time counts for how quick it was. */
export function handedIn(order: WorkOrder, atMs: number): Entry['values'] {
  const past = { appointmentAtMs: null, contactDueAtMs: null };
  if (order.submittedAtMs !== null) return past;
  return {
    ...past,
    submittedAtMs: atMs,
    workMs: runningMs(order, atMs),
    lateMs: Math.max(0, atMs - (order.deadlineAtMs ?? atMs)),
  };
}

/** Changes a work order and adds to its history. Of two people who act at once, one is refused. */
export async function amend(change: Change, order: WorkOrder, kind: WorkOrderEventKind, entry: Entry): Promise<void> {
  const changed = await change.tx
    .updateTable('workOrders')
    .set({ ...entry.values, version: order.version + 1 })
    .where('id', '=', order.id)
    .where('version', '=', order.version)
    .returningAll()
    .executeTakeFirst();
  if (!changed) throw staleEdit();
  await addEvent(change, order.id, kind, entry);
  await tellClient(change, changed, kind);
  await change.emit('workOrderAmended', { before: order, after: changed, kind });
}

/** The only way in which a stage changes. */
export function takeStep(change: Change, order: WorkOrder, step: Step, entry: Entry): Promise<void> {
  const stage = found(stageAfter(order, step));
  const endedAtMs = stage === 'done' || stage === 'cancelled' ? change.atMs : null;
  return amend(change, order, step, { ...entry, values: { ...entry.values, stage, endedAtMs } });
}

export async function addWorkOrder(
  change: Change,
  values: Omit<Insertable<Tables['workOrders']>, 'stage' | 'createdAtMs'>,
): Promise<{ id: number }> {
  const description = values.description && withoutIdNumbers(values.description);
  const added = await change.tx
    .insertInto('workOrders')
    .values({
      ...values,
      description,
      managingDepartmentId: values.departmentId,
      stage: 'dispatch',
      createdAtMs: change.atMs,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await addEvent(change, added.id, 'open');
  await tellClient(change, added, 'open');
  return { id: added.id };
}

/** The pile of a work order. Whoever has the work order may work on it, in whichever department the pile is. */
export async function pileOfWorkOrder(db: Db, { pileId }: WorkOrder): Promise<Row<'piles'>> {
  return found(
    await db
      .selectFrom('piles')
      .selectAll()
      .where('id', '=', pileId ?? 0)
      .executeTakeFirst(),
  );
}

/** The open repairs and moves of a pile that are not this owner's. */
export async function workLeftBehind(db: Db, pileId: number, ownerId: number | null): Promise<WorkOrder[]> {
  const open = db.selectFrom('workOrders').selectAll().where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  return (await open.where('kind', '!=', 'install').orderBy('id').execute()).filter(
    (order) => order.ownerId !== ownerId,
  );
}

export async function commentOnWorkOrder(change: Change, { id, note }: { id: number; note: string }): Promise<void> {
  await findWorkOrder(change.tx, change.actor, id);
  await addEvent(change, id, 'comment', { note });
}

/** Whoever asks, because a client's numbers are unique over all departments. */
export function workOrderWithCode(db: Db, clientId: number, orderCode: string): Promise<WorkOrder | undefined> {
  return db
    .selectFrom('workOrders')
    .selectAll()
    .where('clientId', '=', clientId)
    .where(sameText('orderCode', orderCode))
    .executeTakeFirst();
}

export async function openRepairIdOf(db: Db, pileId: number): Promise<number | undefined> {
  const open = db.selectFrom('workOrders').select('id').where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  return (await open.where('kind', '=', 'repair').orderBy('id').executeTakeFirst())?.id;
}
