import type { Generated } from 'kysely';
import type { Language } from '../../../contract/kernel/text';
import type { DeliveryStatus, WebhookEvent, WebhookFormat } from '../../../contract/webhooks/webhooks';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

interface WebhookTables {
  /** The system log hides the columns whose names end in Secret. */
  webhooks: Editable & {
    name: string;
    format: WebhookFormat;
    urlSecret: string;
    signingSecret: string | null;
    language: Generated<Language>;
    criticalOnly: Generated<Bit>;
    enabled: Generated<Bit>;
  };
  webhookDeliveries: {
    id: Generated<number>;
    webhookId: number;
    event: WebhookEvent;
    /** The alarm as it was then, or null in a test. */
    alarm: JsonText | null;
    status: DeliveryStatus;
    attempts: Generated<number>;
    /** In both languages. */
    problem: JsonText | null;
    createdAtMs: number;
    /** Null unless it is waiting. */
    nextAtMs: number | null;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends WebhookTables {}
}

export const webhookTopics: TopicsOf<WebhookTables> = { webhooks: 'webhook', webhookDeliveries: 'webhookDelivery' };
