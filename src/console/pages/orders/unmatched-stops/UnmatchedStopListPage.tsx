import type { ReactNode } from 'react';
import { pileWordsIn } from '../../../../contract/commands/pile-words';
import { dismissUnmatchedStop, listUnmatchedStops } from '../../../../contract/orders/orders';
import { useAction } from '../../../kit/api/hooks';
import type { Labels } from '../../../kit/display/StatusTag';
import { dateTime, kwh } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useLanguage } from '../../../kit/text';
import { useText } from './text';

const SEEN_LABELS: Labels = {
  false: { zh: '待查看', en: 'New', tone: 'warning' },
  true: { zh: '已查看', en: 'Seen', tone: 'idle' },
};

export default function UnmatchedStopListPage(): ReactNode {
  const t = useText();
  const language = useLanguage();
  const list = useList(listUnmatchedStops);
  const dismiss = useAction(dismissUnmatchedStop);
  return (
    <DataTable
      title={t('title')}
      summary={t('explanation')}
      list={list}
      filters={[{ name: 'to', title: t('stoppedBy'), linked: String(list.input.to ?? '') }]}
      columns={[
        { field: 'receivedAt', title: t('receivedAt'), format: dateTime },
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        { field: 'dismissed', title: t('status'), labels: SEEN_LABELS, filter: 'select' },
        { field: 'orderRef', title: t('orderRef') },
        { field: 'stoppedAt', title: t('stoppedAt'), format: dateTime },
        { field: 'meterWh', title: t('meter'), format: kwh },
        { field: 'tag', title: t('tag') },
        { field: 'stopReason', title: t('stopReason'), format: (reason: string) => pileWordsIn(language, reason) },
      ]}
      actions={[
        {
          label: t('dismiss'),
          need: dismissUnmatchedStop,
          when: (stop) => !stop.dismissed,
          onClick: ({ id }) => dismiss.mutate({ id }),
        },
      ]}
      empty={t('none')}
    />
  );
}
