import type { WorkOrder } from '../../../contract/work-orders/work-orders';
import type { WorkOrderEventKind } from '../../../contract/work-orders/work-steps';
import type { Change } from '../../kernel/change';
import { masked } from '../../kernel/masking';
import { findRecord } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { type Destination, queueMessages, retryMessage } from '../../platform/outbox/queue';
import type { Message } from '../../platform/outbox/tables';
import { demandWholeScope } from './scope';

/** A delivery is a message of this channel in the outbox. Its recipient is the webhook's id. */
export const WEBHOOK_CHANNEL = 'webhook';

/** What a webhook is told of an alarm. It names no owner and no address. */
export type AlarmFacts = { pileCode: string } & Pick<
  Row<'alarms'>,
  'id' | 'kind' | 'cause' | 'severity' | 'model' | 'detail' | 'count' | 'raisedAtMs' | 'endedAtMs' | 'closedBy'
>;

export interface AlarmNews {
  event: 'alarm.raised' | 'alarm.cleared';
  alarm: AlarmFacts;
}

export function destinationOf(webhookId: number): Destination {
  return { channel: WEBHOOK_CHANNEL, recipient: String(webhookId) };
}

/** What a client is told of a work order. Like an alarm, it names no owner and no address. */
export interface WorkFacts
  extends Pick<WorkOrder, 'id' | 'orderCode' | 'kind' | 'stage' | 'pileCode' | 'appointmentAt' | 'deadlineAt'> {
  step: WorkOrderEventKind;
  paused: boolean;
}

const WORK_EVENT = 'workOrder.changed';

/** The alarm as it was when the delivery was queued, or null in any other message. */
export function alarmIn({ event, payload }: Pick<Message, 'event' | 'payload'>): AlarmFacts | null {
  return event === WORK_EVENT ? null : JSON.parse(payload ?? 'null');
}

export function workIn({ event, payload }: Pick<Message, 'event' | 'payload'>): WorkFacts | null {
  return event === WORK_EVENT ? JSON.parse(payload ?? 'null') : null;
}

export function isToldToClients(step: WorkOrderEventKind): boolean {
  return !['comment', 'editSite', 'transfer', 'bind', 'payment', 'fee', 'agree', 'rate'].includes(step);
}

export async function queueWorkDeliveries(tx: Db, clientId: number, payload: WorkFacts, atMs: number): Promise<void> {
  const webhooks = await tx
    .selectFrom('webhooks')
    .select('id')
    .where('enabled', '=', 1)
    .where('clientId', '=', clientId)
    .execute();
  await queueMessages(
    tx,
    webhooks.map(({ id }) => ({ ...destinationOf(id), event: WORK_EVENT, payload })),
    atMs,
  );
}

/** Queues a delivery for each webhook that wants to know. */
export async function queueDeliveries(tx: Db, news: AlarmNews[]): Promise<void> {
  const webhooks = await tx
    .selectFrom('webhooks')
    .select(['id', 'criticalOnly'])
    .where('enabled', '=', 1)
    .where('clientId', 'is', null)
    .execute();
  const deliveries = webhooks.flatMap(({ id, criticalOnly }) =>
    news
      .filter(({ alarm }) => !criticalOnly || alarm.severity === 'critical')
      .map(({ event, alarm }) => ({ ...destinationOf(id), event, payload: masked(alarm) })),
  );
  await queueMessages(tx, deliveries, Date.now());
}

export async function queueTestDelivery(
  { tx, actor, audit, atMs }: Change,
  webhookId: number,
): Promise<{ id: number }> {
  demandWholeScope(actor);
  const { name } = found(await findRecord(tx, 'webhooks', webhookId));
  audit({ subject: name });
  const [id] = await queueMessages(tx, [{ ...destinationOf(webhookId), event: 'test' }], atMs);
  return { id: found(id) };
}

export async function retryDelivery({ tx, actor, audit, atMs }: Change, id: number): Promise<void> {
  demandWholeScope(actor);
  const delivery = tx.selectFrom('outbox').select('status').where('channel', '=', WEBHOOK_CHANNEL).where('id', '=', id);
  if (found(await delivery.executeTakeFirst()).status === 'delivered') {
    throw new Refusal(409, 'alreadyDelivered', { zh: '此消息已经送达', en: 'This message has been delivered' });
  }
  await retryMessage(tx, id, atMs);
  audit({ subject: `#${id}` });
}
