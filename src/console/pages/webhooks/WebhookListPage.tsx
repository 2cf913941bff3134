import type { ReactNode } from 'react';
import {
  deleteWebhooks,
  editWebhook,
  listDeliveries,
  listWebhooks,
  retryDelivery,
  testWebhook,
  type Webhook,
} from '../../../contract/webhooks/webhooks';
import { useAction } from '../../kit/api/hooks';
import { Page } from '../../kit/display/Page';
import { count, dateTime } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList, useList } from '../../kit/list/use-list';
import { useClientName } from '../../kit/pickers/parties';
import { useSay } from '../../kit/text';
import { COVER_LABELS, DELIVERY_LABELS, ENABLED_LABELS, EVENT_LABELS, FORMAT_LABELS, SIGNED_LABELS } from './labels';
import { useText } from './text';
import { WebhookDialog } from './WebhookDialog';

export default function WebhookListPage(): ReactNode {
  const t = useText();
  const test = useAction(testWebhook);
  const retry = useAction(retryDelivery);
  const [say, clientName] = [useSay(), useClientName()];
  const coversOf = ({ clientId, criticalOnly }: Webhook): string =>
    clientId ? t('workOf', { name: clientName(clientId) }) : say(COVER_LABELS[`${criticalOnly}`]);
  return (
    <Page>
      <DataTable
        title={t('webhooks')}
        list={useEmbeddedList(listWebhooks)}
        unfiltered
        columns={[
          { field: 'name', title: t('name'), width: 240 },
          { field: 'format', title: t('format'), labels: FORMAT_LABELS },
          { field: 'host', title: t('host'), width: 260 },
          { field: 'signed', title: t('signed'), labels: SIGNED_LABELS },
          { key: 'covers', title: t('covers'), render: coversOf, exported: coversOf },
          { field: 'enabled', title: t('status'), labels: ENABLED_LABELS },
        ]}
        actions={[{ label: t('test'), onClick: ({ id }) => test.mutate({ id }) }]}
        editing={{ need: editWebhook, addLabel: t('add'), dialog: (webhook) => <WebhookDialog webhook={webhook} /> }}
        deleting={{ endpoint: deleteWebhooks, nameOf: ({ name }) => name }}
        empty={t('noWebhooks')}
      />
      <DataTable
        title={t('deliveries')}
        summary={t('deliveriesHelp')}
        list={useList(listDeliveries)}
        columns={[
          { field: 'createdAt', title: t('time'), format: dateTime },
          { field: 'webhookName', title: t('name'), width: 160 },
          { field: 'event', title: t('event'), labels: EVENT_LABELS },
          { field: 'subject', title: t('subject'), width: 260 },
          { field: 'status', title: t('status'), labels: DELIVERY_LABELS, filter: 'select' },
          { field: 'attempts', title: t('attempts'), format: count },
          { field: 'problem', title: t('problem'), width: 260 },
          { field: 'nextAt', title: t('nextAt'), format: dateTime },
        ]}
        actions={[
          { label: t('retry'), when: ({ problem }) => problem !== null, onClick: ({ id }) => retry.mutate({ id }) },
        ]}
        empty={t('noDeliveries')}
      />
    </Page>
  );
}
