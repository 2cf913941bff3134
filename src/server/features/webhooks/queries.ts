import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/webhooks/webhooks';
import { isoOf, type Page, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { allOf, equals } from '../../platform/db/conditions';
import { alarmIn, WEBHOOK_CHANNEL, workIn } from './deliveries';
import { demandWholeScope } from './scope';
import { subjectOf, workSubjectOf } from './wording';

export function listWebhooks({ db, actor }: View, input: Given<typeof api.listWebhooks>): Promise<Page<api.Webhook>> {
  demandWholeScope(actor);
  return paginate(db.selectFrom('webhooks').selectAll(), input, {
    newestFirst: ['id'],
    show: (row) => ({
      ...row,
      host: new URL(row.urlSecret).host,
      signed: row.signingSecret !== null,
      criticalOnly: !!row.criticalOnly,
      enabled: !!row.enabled,
    }),
  });
}

export function listDeliveries(
  { db, actor, language }: View,
  input: Given<typeof api.listDeliveries>,
): Promise<OutputOf<typeof api.listDeliveries>> {
  demandWholeScope(actor);
  const deliveries = db
    .selectFrom('outbox')
    .innerJoin('webhooks', (join) =>
      join.on((eb) => eb('outbox.recipient', '=', eb.cast<string>('webhooks.id', 'text'))),
    )
    .selectAll('outbox')
    .select('webhooks.name as webhookName')
    .where('channel', '=', WEBHOOK_CHANNEL)
    .where(allOf(equals('recipient', input.webhookId?.toString()), equals('status', input.status)));
  return paginate(deliveries, input, {
    newestFirst: ['outbox.id'],
    show(row) {
      const [alarm, work] = [alarmIn(row), workIn(row)];
      return {
        ...row,
        event: row.event as api.WebhookEvent,
        subject: work ? workSubjectOf(work, language) : alarm && subjectOf(alarm, language),
        problem: row.problem && (JSON.parse(row.problem) as Text)[language],
        createdAt: isoOf(row.createdAtMs),
        nextAt: isoOf(row.nextAtMs),
      };
    },
  });
}
