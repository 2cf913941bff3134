import { DAY_MS, dayOf, HOUR_MS, instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { mayCall } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as bulk from '../../../contract/work-orders/dispatching';
import type * as api from '../../../contract/work-orders/work-order-steps';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import type { Actor } from '../../kernel/actor';
import { inScope, maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, Refusal, referred } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import type { NewNotice } from '../accounts/notices/notify';
import { notifyUser } from '../accounts/notices/notify';
import { firmIdOf } from '../accounts/rights';
import { clientTerms } from '../clients/terms';
import { takeDown } from './mounting';
import { isOfInstaller, mayDispatchTo, workersOf } from './queries';
import type { Entry } from './store';
import { amend, findOpen, findWorkOrder, readyFor, takeStep } from './store';

type WorkOrder = Row<'workOrders'>;

function endOfDay(day: string, zone: string): number {
  return instantAt(day, MINUTES_PER_DAY, zone) - 1;
}

function checkMayChangeDeadline(actor: Actor, order: WorkOrder): void {
  if (actor.firmId !== null || isOfInstaller(actor, order))
    throw fieldRefusal(
      'deadline',
      'ownDeadline',
      { zh: '安装商不能修改自己的期限', en: 'An installer cannot change its own deadline' },
      403,
    );
  if (!mayCall(actor, 'manage:deadline'))
    throw fieldRefusal(
      'deadline',
      'forbidden',
      { zh: '你没有修改期限的权限', en: 'You do not have permission to change a deadline' },
      403,
    );
}

/** The firm that is to do the work, or null for a department that is none. */
async function checkInstaller({ tx, actor }: Change, order: WorkOrder, departmentId: number): Promise<number | null> {
  // A department that only installs may not hand its work to a firm.
  const manages = maySee(actor, departmentId) || inScope(actor, order.managingDepartmentId);
  if (!manages || !(await mayDispatchTo(tx, actor, departmentId)))
    throw fieldRefusal(
      'departmentId',
      'outOfScope',
      { zh: '你不能派单给此部门或安装商', en: 'You cannot dispatch to this department or firm' },
      403,
    );
  referred('departmentId', await findRecord(tx, 'departments', departmentId));
  const firmId = await firmIdOf(tx, departmentId);
  if (firmId !== null && firmId !== order.firmId && !(await findRecord(tx, 'firms', firmId))?.takesWork)
    throw fieldRefusal(
      'departmentId',
      'firmTakesNoWork',
      { zh: '此安装商已暂停接单', en: 'This firm takes no new work' },
      409,
    );
  return firmId;
}

/** Dispatching decides which firm is paid, so it is not a firm's to decide, and it is settled once the work is in. */
function checkPayGoesRight(actor: Actor, order: WorkOrder, firmId: number | null): void {
  if (actor.firmId !== null && order.firmId !== actor.firmId)
    throw new Refusal(403, 'forbidden', { zh: '安装商不能给自己派单', en: 'A firm cannot give itself work' });
  if (order.stage === 'acceptance' && firmId !== order.firmId) {
    const text = {
      zh: '此工单已经提交，不能改派给另一家。请先通过，或退回后再改派',
      en: 'This work was handed in, so it cannot go to another firm. Pass it, or return it first',
    };
    throw fieldRefusal('departmentId', 'stepNotAllowed', text, 409);
  }
}

/** Each installer is measured from when it got the work. Passing it on within a firm restarts nothing. */
async function clocksFor(
  { tx, atMs }: Change,
  order: WorkOrder,
  departmentId: number,
  firmId: number | null,
): Promise<Entry['values']> {
  const isSame = firmId === null ? departmentId === order.departmentId : firmId === order.firmId;
  if (order.dispatchedAtMs !== null && (isSame || order.stage === 'acceptance')) return {};
  const { contactHours, surveyDays } = await clientTerms(tx, order.clientId);
  const awaitsSurvey = order.kind !== 'repair' && order.surveyedCm === null;
  return {
    ...{
      contactMs: null,
      appointmentAtMs: null,
      submittedAtMs: null,
      workMs: null,
      lateMs: null,
      returns: 0,
      pausedMs: 0,
    },
    dispatchedAtMs: atMs,
    contactDueAtMs: atMs + contactHours * HOUR_MS,
    surveyDueAtMs: awaitsSurvey ? atMs + surveyDays * DAY_MS : null,
  };
}

/** Whoever sends work out keeps sight of it. A firm in whose department a pile lies does not manage it. */
async function managerOf({ tx, actor }: Change, { stage, managingDepartmentId }: WorkOrder): Promise<number | null> {
  if (stage !== 'dispatch') return managingDepartmentId;
  return managingDepartmentId !== null && !(await firmIdOf(tx, managingDepartmentId))
    ? managingDepartmentId
    : actor.departmentId;
}

/** Tells the assignee or, if there is none, all of the installer's workers. */
export async function notifyInstaller(
  { tx, atMs }: Change,
  { departmentId, assigneeId }: Pick<WorkOrder, 'departmentId' | 'assigneeId'>,
  notice: NewNotice,
): Promise<void> {
  const ids = assigneeId ? [assigneeId] : departmentId ? (await workersOf(tx, departmentId)).map(({ id }) => id) : [];
  for (const id of ids) await notifyUser(tx, id, 'notice', { ...notice, atMs });
}

/** With `isQuiet`, the caller tells the firm itself. */
export async function dispatchWorkOrder(
  change: Change,
  input: Given<typeof api.dispatchWorkOrder>,
  { isQuiet = false } = {},
): Promise<void> {
  const { tx, actor, zone, atMs } = change;
  const { id, departmentId, assigneeId = null, deadline, note } = input;
  const order = await readyFor(change, id, 'dispatch');
  const firmId = await checkInstaller(change, order, departmentId);
  checkPayGoesRight(actor, order, firmId);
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
  if (!isKept && order.deadlineAtMs !== null) checkMayChangeDeadline(actor, order);
  const deadlineAtMs = (isKept && order.deadlineAtMs) || endOfDay(deadline, zone);

  const installer = (await findRecord(tx, 'departments', departmentId))?.name;
  const facts = { installer, assignee: assignee?.username, deadlineAt: isoOf(deadlineAtMs) };
  const places = { departmentId, firmId, assigneeId, managingDepartmentId: await managerOf(change, order) };
  const values = { ...places, deadlineAtMs, ...(await clocksFor(change, order, departmentId, firmId)) };
  await takeStep(change, order, 'dispatch', { values, facts, note });
  if (isQuiet || (assignee ? assignee.id === order.assigneeId : firmId === null || firmId === order.firmId)) return;
  const kind = KIND_NAMES[order.kind];
  const text = {
    zh: `${kind.zh}工单 ${id} 已派给你，期限 ${deadline}`,
    en: `${kind.en} work order ${id} is yours, due ${deadline}`,
  };
  await notifyInstaller(change, places, { text, link: `/service/workOrders/${id}` });
}

export async function setDeadline(
  change: Change,
  { id, deadline, reason }: Given<typeof bulk.setDeadline>,
): Promise<void> {
  const { tx, actor, zone, atMs } = change;
  const order = await findWorkOrder(tx, actor, id);
  checkMayChangeDeadline(actor, order);
  const { dispatchedAtMs, submittedAtMs, pausedAtMs } = order;
  if (dispatchedAtMs === null || order.stage === 'cancelled')
    throw new Refusal(409, 'noDeadline', { zh: '此工单没有期限', en: 'This work order has no deadline' });
  if (deadline < dayOf(submittedAtMs === null ? atMs : dispatchedAtMs, zone)) {
    const text =
      submittedAtMs === null
        ? { zh: '不能早于今天', en: 'Cannot be before today' }
        : { zh: '不能早于派单日', en: 'Cannot be before its dispatch' };
    throw fieldRefusal('deadline', 'dayInPast', text);
  }
  const endMs = endOfDay(deadline, zone);
  // Resuming adds the whole pause, of which the part so far is already in the chosen day.
  const deadlineAtMs = endMs - (pausedAtMs === null ? 0 : atMs - pausedAtMs);
  const lateMs = submittedAtMs === null ? null : Math.max(0, submittedAtMs - endMs);
  await amend(change, order, 'deadline', {
    values: { deadlineAtMs, lateMs },
    facts: { deadlineAt: isoOf(endMs) },
    note: reason,
  });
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
  const pauseMs = change.atMs - order.pausedAtMs;
  const later = (atMs: number | null): number | null => atMs && atMs + pauseMs;
  const deadlineAtMs = order.deadlineAtMs + pauseMs;
  const limits = {
    deadlineAtMs,
    contactDueAtMs: later(order.contactDueAtMs),
    surveyDueAtMs: later(order.surveyDueAtMs),
  };
  await amend(change, order, 'resume', {
    values: { pausedAtMs: null, pausedMs: order.pausedMs + pauseMs, ...limits },
    facts: { deadlineAt: isoOf(deadlineAtMs) },
  });
}

export async function cancelWorkOrder(change: Change, { id, reason }: { id: number; reason: string }): Promise<void> {
  const order = await readyFor(change, id, 'cancel');
  await takeStep(change, order, 'cancel', { values: { feeFen: null }, note: reason });
  if (order.kind === 'install' && order.pileId !== null) await takeDown(change, id, order.pileId);
}
