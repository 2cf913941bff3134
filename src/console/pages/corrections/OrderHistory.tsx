import type { ReactNode } from 'react';
import { type ChangeKind, listOrderChanges } from '../../../contract/corrections/corrections';
import type { Labels } from '../../kit/display/StatusTag';
import { dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { useFigureChanges } from './FigureChanges';
import { useText } from './text';

const KIND_LABELS: Labels<ChangeKind> = {
  correction: { zh: '更正', en: 'Correction' },
  repricing: { zh: '重新计价', en: 'Repricing' },
  transfer: { zh: '补录过户', en: 'Back-dated transfer' },
  retirement: { zh: '补录退役', en: 'Back-dated retirement' },
  handoverMended: { zh: '更正过户或退役', en: 'Transfer or retirement mended' },
  openingUsage: { zh: '更正期初用量', en: 'Opening usage set' },
  reversal: { zh: '冲销退款', en: 'Refund reversed' },
};

/** What staff have changed about an order since it was billed. Most orders have no such history, and show nothing. */
export function OrderHistory({ orderId }: { orderId: number }): ReactNode {
  const t = useText();
  const list = useEmbeddedList(listOrderChanges, { orderId });
  const changesOf = useFigureChanges();
  if (!list.total) return null;
  return (
    <DataTable
      title={t('history')}
      list={list}
      columns={[
        { field: 'at', title: t('at'), format: dateMinute },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS },
        {
          key: 'change',
          title: t('change'),
          width: 340,
          render: (row) => changesOf(row).map((line) => <div key={line}>{line}</div>),
          exported: (row) => changesOf(row).join('; '),
        },
        { field: 'reason', title: t('reason'), width: 260 },
        { field: 'by', title: t('by') },
      ]}
      unfiltered
      empty={null}
    />
  );
}
