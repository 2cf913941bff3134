import { Typography } from 'antd';
import type { ReactNode } from 'react';
import { previewReversal, reversePayment } from '../../../contract/corrections/corrections';
import type { listSharePayments, SharePayment } from '../../../contract/shares/shares';
import { type Label, StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import type { List } from '../../kit/list/use-list';
import { useSay } from '../../kit/text';
import { EffectDialog } from '../corrections/EffectDialog';
import { ReasonField } from '../corrections/PreviewDialog';
import { KIND_LABELS } from './ledger-labels';
import { useText } from './text';

const GIVEN_BACK: Partial<Record<SharePayment['kind'], Label>> = {
  payment: { zh: '退回邻居', en: 'Paid back to guest', tone: 'warning' },
  payout: { zh: '桩主退回', en: 'Given back by owner', tone: 'warning' },
};

const DIRECT: Partial<Record<SharePayment['kind'], Label>> = {
  payment: { zh: '邻居直接付给桩主', en: 'Paid straight to the host', tone: 'good' },
  payout: { zh: '桩主直接收款', en: 'Taken by the host', tone: 'busy' },
};

function labelOf({ kind, isDirect, guestFen, paidOutFen, reversesId, reversedById }: SharePayment): Label {
  // A reversal is named after the record that it undoes, whose figures have the other sign.
  const wentBack = (guestFen + paidOutFen) * (reversesId === null ? 1 : -1) < 0;
  const label = (wentBack && GIVEN_BACK[kind]) || (isDirect && DIRECT[kind]) || KIND_LABELS[kind];
  if (reversesId !== null) return { zh: `冲销：${label.zh}`, en: `Reversal: ${label.en}`, tone: 'idle' };
  return reversedById === null ? label : { zh: `${label.zh}（已冲销）`, en: `${label.en} (reversed)`, tone: 'idle' };
}

function ReversalDialog({ payment }: { payment: SharePayment }): ReactNode {
  const t = useText();
  const what = { kind: useSay()(labelOf(payment)), name: payment.personName, at: dateMinute(payment.at) };
  return (
    <EffectDialog
      title={t('reverse')}
      okText={t('reverseNow')}
      danger
      preview={previewReversal}
      endpoint={reversePayment}
      fixed={{ id: payment.id }}
    >
      <Typography.Paragraph>
        {t('reverseHelp', { ...what, amount: yuan(Math.abs(payment.guestFen + payment.paidOutFen)) })}
      </Typography.Paragraph>
      <ReasonField />
    </EffectDialog>
  );
}

export function PaymentTable({ list }: { list: List<typeof listSharePayments> }): ReactNode {
  const t = useText();
  const say = useSay();
  return (
    <DataTable
      title={t('payments')}
      list={list}
      columns={[
        { field: 'at', title: t('at'), format: dateMinute },
        {
          field: 'kind',
          title: t('kind'),
          labels: KIND_LABELS,
          filter: 'select',
          render: (payment) => <StatusTag label={labelOf(payment)} />,
          exported: (payment) => say(labelOf(payment)),
        },
        { field: 'orderId', title: t('order'), filter: 'text', link: ({ orderId }) => ['order', orderId] },
        {
          field: 'personName',
          title: t('person'),
          filter: { name: 'name' },
          link: ({ personId }) => ['owner', personId],
        },
        { field: 'guestFen', title: t('guestPart'), format: yuan },
        { field: 'earnedFen', title: t('ownerPart'), format: yuan },
        { field: 'platformFen', title: t('platformPart'), format: yuan },
        { field: 'paidOutFen', title: t('paidOutPart'), format: yuan },
        { field: 'cashFen', title: t('cash'), format: yuan, hidden: true },
        { field: 'note', title: t('note'), width: 260 },
        { field: 'by', title: t('by') },
      ]}
      actions={[
        {
          label: t('reverse'),
          need: reversePayment,
          when: ({ reversesId, reversedById }) => reversesId === null && reversedById === null,
          dialog: (payment) => <ReversalDialog payment={payment} />,
        },
      ]}
      unfiltered={list.embedded}
      empty={t('noPayments')}
    />
  );
}
