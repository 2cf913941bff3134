import type { Generated } from 'kysely';
import type { Language } from '../../../contract/kernel/text';
import type { WebhookFormat } from '../../../contract/webhooks/webhooks';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable } from '../../platform/db/columns';

interface WebhookTables {
  /** The system log hides the columns whose names end in Secret. */
  webhooks: Editable & {
    name: string;
    format: WebhookFormat;
    clientId: number | null;
    urlSecret: string;
    signingSecret: string | null;
    language: Generated<Language>;
    criticalOnly: Generated<Bit>;
    enabled: Generated<Bit>;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends WebhookTables {}
}

export const webhookTopics: TopicsOf<WebhookTables> = { webhooks: 'webhook' };
