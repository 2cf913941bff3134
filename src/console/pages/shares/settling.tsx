import { Alert, Form, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  type GuestOrder,
  type PaymentState,
  recordPayments,
  recordPayouts,
  recordRefund,
} from '../../../contract/shares/shares';
import type { Need } from '../../kit/Can';
import type { Labels } from '../../kit/display/StatusTag';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { yuan } from '../../kit/format';
import { useText } from './text';

export const STATE_LABELS: Labels<PaymentState> = {
  unbilled: { zh: '未出账', en: 'Not billed yet', tone: 'idle' },
  unpaid: { zh: '待收款', en: 'Unpaid', tone: 'warning' },
  paid: { zh: '待结算给桩主', en: 'To pay out', tone: 'busy' },
  settled: { zh: '已结清', en: 'Settled', tone: 'good' },
  refunded: { zh: '已退款', en: 'Refunded', tone: 'idle' },
};

/** A guest's payment and the payout to the owner: the state that an order needs for each, and the amount due. */
const SETTLEMENTS = {
  pay: {
    endpoint: recordPayments,
    state: 'unpaid',
    dueFen: (order: GuestOrder) => (order.amountFen ?? 0) - order.paidFen,
  },
  payOut: {
    endpoint: recordPayouts,
    state: 'paid',
    dueFen: (order: GuestOrder) => (order.ownerFen ?? 0) - order.paidOutFen,
  },
} as const;

function SettlementDialog({ kind, orders }: { kind: keyof typeof SETTLEMENTS; orders: GuestOrder[] }): ReactNode {
  const t = useText();
  const { endpoint, dueFen } = SETTLEMENTS[kind];
  const amount = yuan(orders.reduce((sum, order) => sum + dueFen(order), 0));
  return (
    <FormDialog title={t(kind)} okText={t(kind)} endpoint={endpoint} fixed={{ ids: orders.map(({ id }) => id) }}>
      <Typography.Paragraph>{t(`${kind}Help`, { amount, total: orders.length })}</Typography.Paragraph>
      <Field name="note" label={t('note')}>
        <Input />
      </Field>
    </FormDialog>
  );
}

function RefundDialog({ order: { id, paidFen, paidOutFen } }: { order: GuestOrder }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('refund')} okText={t('refund')} danger endpoint={recordRefund} fixed={{ id }}>
      <Typography.Paragraph>{t('refundHelp', { amount: yuan(paidFen) })}</Typography.Paragraph>
      {paidOutFen > 0 && (
        <Form.Item>
          <Alert type="warning" showIcon title={t('clawBack', { amount: yuan(paidOutFen) })} />
        </Form.Item>
      )}
      <Field name="reason" label={t('reason')}>
        <Input />
      </Field>
    </FormDialog>
  );
}

interface Offer<Target> {
  label: string;
  need: Need;
  danger?: boolean;
  when(target: Target): boolean;
  dialog(target: Target): ReactNode;
}

/** What can be recorded for one order, and for several. Of several, only those that are ready are taken. */
export function useSettling(): { actions: Offer<GuestOrder>[]; bulkActions: Offer<GuestOrder[]>[] } {
  const t = useText();
  const bulkActions = (['pay', 'payOut'] as const).map((kind): Offer<GuestOrder[]> => {
    const ready = (orders: GuestOrder[]): GuestOrder[] =>
      orders.filter(({ state }) => state === SETTLEMENTS[kind].state);
    return {
      label: t(kind),
      need: SETTLEMENTS[kind].endpoint,
      when: (orders) => ready(orders).length > 0,
      dialog: (orders) => <SettlementDialog kind={kind} orders={ready(orders)} />,
    };
  });
  const forOne = bulkActions.map(
    (offer): Offer<GuestOrder> => ({
      ...offer,
      when: (order) => offer.when([order]),
      dialog: (order) => offer.dialog([order]),
    }),
  );
  const refund: Offer<GuestOrder> = {
    label: t('refund'),
    need: recordRefund,
    danger: true,
    when: ({ paidFen }) => paidFen > 0,
    dialog: (order) => <RefundDialog order={order} />,
  };
  return { actions: [...forOne, refund], bulkActions };
}
