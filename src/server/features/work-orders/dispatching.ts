import { dayOf, instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { mayCall } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type { dispatchWorkOrder } from '../../../contract/work-orders/work-order-steps';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { maySee, seesEverything } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { among } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { notifyUser } from '../accounts/notices/notify';
import { rightsOfUser, subtreeOf } from '../accounts/rights';
import { amend, findOpen, readyFor, takeStep } from './store';

/** The accounts of a department, or below it, that may work on its work orders. */
export async function workersOf(db: Db, departmentId: number): Promise<{ id: number; username: string }[]> {
  const users = await db
    .selectFrom('users')
    .select(['id', 'username', 'departmentId'])
    .where('disabled', '=', 0)
    .where(among('departmentId', await subtreeOf(db, departmentId)))
    .orderBy('username')
    .execute();
  const workers = [];
  for (const user of users) {
    const rights = await rightsOfUser(db, { userId: user.id, departmentId: user.departmentId });
    if (mayCall(rights, 'write:workOrder') && maySee(rights, departmentId)) workers.push(user);
  }
  return workers;
}

export async function dispatch(work: Change, input: Given<typeof dispatchWorkOrder>): Promise<null> {
  const { tx, actor, zone, atMs } = work;
  const { id, departmentId, assigneeId = null, deadline, note } = input;
  const order = await readyFor(work, id, 'dispatch');
  await departmentFor(tx, actor, departmentId, order);
  const assignee = assigneeId ? (await workersOf(tx, departmentId)).find((user) => user.id === assigneeId) : undefined;
  if (assigneeId && !assignee) {
    throw fieldRefusal('assigneeId', 'assigneeOutOfScope', {
      zh: '请选择此部门中有权处理工单的账号',
      en: 'Choose an account of this department that may work on work orders',
    });
  }

  // Handing it to someone else with the same day keeps the hours that pauses have added, and any lateness.
  const isKept = order.deadlineAtMs !== null && dayOf(order.deadlineAtMs, zone) === deadline;
  if (!isKept && deadline < dayOf(atMs, zone))
    throw fieldRefusal('deadline', 'dayInPast', { zh: '不能早于今天', en: 'Cannot be before today' });
  const isOwn = !seesEverything(actor) && actor.departmentId === order.departmentId;
  if (!isKept && isOwn && order.deadlineAtMs !== null) {
    throw fieldRefusal(
      'deadline',
      'ownDeadline',
      { zh: '安装商不能修改自己的期限', en: 'An installer cannot change its own deadline' },
      403,
    );
  }
  const deadlineAtMs = (isKept && order.deadlineAtMs) || instantAt(deadline, MINUTES_PER_DAY, zone) - 1;

  const installer = (await findRecord(tx, 'departments', departmentId))?.name;
  const facts = { installer, assignee: assignee?.username, deadlineAt: isoOf(deadlineAtMs) };
  await takeStep(work, order, 'dispatch', { values: { departmentId, assigneeId, deadlineAtMs }, facts, note });
  if (assignee && assignee.id !== order.assigneeId) {
    const kind = KIND_NAMES[order.kind];
    const text = {
      zh: `${kind.zh}工单 ${id} 已派给你，期限 ${deadline}`,
      en: `${kind.en} work order ${id} is yours, due ${deadline}`,
    };
    await notifyUser(tx, assignee.id, 'notice', { text, link: `/service/workOrders/${id}` });
  }
  return null;
}

export async function pause(work: Change, { id, reason }: { id: number; reason: string }): Promise<null> {
  const order = await findOpen(work, id);
  if (order.pausedAtMs !== null)
    throw new Refusal(409, 'workOrderPaused', { zh: '此工单已经暂停', en: 'This work order is already paused' });
  if (order.deadlineAtMs === null) {
    throw new Refusal(409, 'noDeadline', {
      zh: '此工单还没有期限，无需暂停',
      en: 'This work order has no deadline to stop yet',
    });
  }
  await amend(work, order, 'pause', { values: { pausedAtMs: work.atMs }, note: reason });
  return null;
}

export async function resume(work: Change, { id }: { id: number }): Promise<null> {
  const order = await findOpen(work, id);
  if (order.pausedAtMs === null || order.deadlineAtMs === null) {
    throw new Refusal(409, 'workOrderNotPaused', { zh: '此工单没有暂停', en: 'This work order is not paused' });
  }
  const deadlineAtMs = order.deadlineAtMs + work.atMs - order.pausedAtMs;
  await amend(work, order, 'resume', {
    values: { pausedAtMs: null, deadlineAtMs },
    facts: { deadlineAt: isoOf(deadlineAtMs) },
  });
  return null;
}

export async function cancel(work: Change, { id, reason }: { id: number; reason: string }): Promise<null> {
  await takeStep(work, await readyFor(work, id, 'cancel'), 'cancel', { values: { feeFen: null }, note: reason });
  return null;
}
