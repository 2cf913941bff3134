import { DAY_MS, dayOf, parseInstant } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as steps from '../../../contract/work-orders/work-order-steps';
import type * as api from '../../../contract/work-orders/work-orders';
import type { Actor } from '../../kernel/actor';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { divisionName, divisionOfAddress } from '../regions/divisions';
import { amend, findOpen, runningMs } from './store';

const MOST_DAYS_AHEAD = 366;

/** Its assignee's or, while it has none, that of anyone in the department that installs it. */
export function isOwnJob(
  actor: Actor,
  { stage, endedAtMs, assigneeId, departmentId, firmId }: Row<'workOrders'>,
): boolean {
  if (actor.kind !== 'staff' || actor.clientId !== null || stage === 'dispatch' || endedAtMs !== null) return false;
  if (assigneeId !== null) return assigneeId === actor.userId;
  return actor.departmentId === departmentId || (firmId !== null && actor.firmId === firmId);
}

export async function reachSite(change: Change, { id, how }: Given<typeof api.reachSite>): Promise<{ value: string }> {
  const order = await findOpen(change, id);
  if (!isOwnJob(change.actor, order))
    throw new Refusal(403, 'notOwnJob', {
      zh: '这不是你的工单。请用“查看完整信息”并填写原因',
      en: 'This is not your own job. Use Reveal, with a reason',
    });
  const place = order.address && `${divisionName(order.regionCode ?? '').replaceAll(' ', '')}${order.address}`;
  const value =
    how === 'call' ? order.phone : divisionOfAddress(order.address ?? '') || !order.regionCode ? order.address : place;
  if (!value) throw new Refusal(404, 'notFound', { zh: '此工单没有填写这一项', en: 'This work order has none' });
  change.audit({ subject: `#${id}`, detail: { how } });
  return { value };
}

function appointmentMsOf({ atMs, zone }: Change, typed: string): number {
  const wantedMs = parseInstant(typed, zone) ?? 0;
  if (dayOf(wantedMs, zone) >= dayOf(atMs, zone) && wantedMs < atMs + MOST_DAYS_AHEAD * DAY_MS) return wantedMs;
  throw fieldRefusal('appointmentAt', 'dayInPast', {
    zh: '须在今天到一年之内',
    en: 'Must be between today and a year from now',
  });
}

export async function recordContact(
  change: Change,
  { id, appointmentAt, note }: Given<typeof steps.recordContact>,
): Promise<void> {
  refuseClients(change.actor);
  const order = await findOpen(change, id);
  if (order.stage === 'dispatch') throw new Refusal(409, 'stepNotAllowed', { zh: '请先派单', en: 'Dispatch it first' });
  const appointmentAtMs = typeof appointmentAt === 'string' ? appointmentMsOf(change, appointmentAt) : appointmentAt;
  const values = { appointmentAtMs, contactDueAtMs: null, contactMs: order.contactMs ?? runningMs(order, change.atMs) };
  await amend(change, order, 'contact', {
    values,
    facts: { appointmentAt: appointmentAtMs ? isoOf(appointmentAtMs) : undefined },
    note,
  });
}
