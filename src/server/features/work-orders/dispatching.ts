import { dayOf, instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-order-steps';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { seesEverything } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { departmentFor } from '../accounts/departments/department-for';
import { notifyUser } from '../accounts/notices/notify';
import { returnToStock } from '../piles/handover';
import { workersOf } from './queries';
import { amend, findOpen, readyFor, takeStep } from './store';

export async function dispatchWorkOrder(change: Change, input: Given<typeof api.dispatchWorkOrder>): Promise<void> {
  const { tx, actor, zone, atMs } = change;
  const { id, departmentId, assigneeId = null, deadline, note } = input;
  const order = await readyFor(change, id, 'dispatch');
  await departmentFor(tx, actor, departmentId, order);
  const assignee = assigneeId ? (await workersOf(tx, departmentId)).find((user) => user.id === assigneeId) : undefined;
  if (assigneeId && !assignee) {
    throw fieldRefusal('assigneeId', 'assigneeOutOfScope', {
      zh: '请选择此部门中有权处理工单的账号',
      en: 'Choose an account of this department that may work on work orders',
    });
  }

  // Dispatching again with the same deadline day keeps the stored instant, with its pauses and any lateness.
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
  await takeStep(change, order, 'dispatch', { values: { departmentId, assigneeId, deadlineAtMs }, facts, note });
  if (assignee && assignee.id !== order.assigneeId) {
    const kind = KIND_NAMES[order.kind];
    const text = {
      zh: `${kind.zh}工单 ${id} 已派给你，期限 ${deadline}`,
      en: `${kind.en} work order ${id} is yours, due ${deadline}`,
    };
    await notifyUser(tx, assignee.id, 'notice', { text, link: `/service/workOrders/${id}`, atMs });
  }
}

export async function pauseWorkOrder(change: Change, { id, reason }: { id: number; reason: string }): Promise<void> {
  const order = await findOpen(change, id);
  if (order.pausedAtMs !== null)
    throw new Refusal(409, 'workOrderPaused', { zh: '此工单已经暂停', en: 'This work order is already paused' });
  if (order.deadlineAtMs === null) {
    throw new Refusal(409, 'noDeadline', {
      zh: '此工单还没有期限，无需暂停',
      en: 'This work order has no deadline to stop yet',
    });
  }
  await amend(change, order, 'pause', { values: { pausedAtMs: change.atMs }, note: reason });
}

export async function resumeWorkOrder(change: Change, { id }: { id: number }): Promise<void> {
  const order = await findOpen(change, id);
  if (order.pausedAtMs === null || order.deadlineAtMs === null) {
    throw new Refusal(409, 'workOrderNotPaused', { zh: '此工单没有暂停', en: 'This work order is not paused' });
  }
  const deadlineAtMs = order.deadlineAtMs + change.atMs - order.pausedAtMs;
  await amend(change, order, 'resume', {
    values: { pausedAtMs: null, deadlineAtMs },
    facts: { deadlineAt: isoOf(deadlineAtMs) },
  });
}

export async function cancelWorkOrder(change: Change, { id, reason }: { id: number; reason: string }): Promise<void> {
  const order = await readyFor(change, id, 'cancel');
  await takeStep(change, order, 'cancel', { values: { feeFen: null }, note: reason });
  if (order.kind === 'install' && order.pileId !== null) await returnToStock(change, order.pileId);
}
