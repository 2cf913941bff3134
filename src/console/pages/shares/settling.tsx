import { Alert, Form, Input, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { InputOf } from '../../../contract/kernel/endpoint';
import {
  type GuestOrder,
  type PaymentState,
  recordPayBack,
  recordPayments,
  recordPayouts,
  recordRefund,
} from '../../../contract/shares/shares';
import type { Need } from '../../kit/Can';
import type { Label, Labels } from '../../kit/display/StatusTag';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { yuan } from '../../kit/format';
import { useText } from './text';

export const STATE_LABELS: Labels<PaymentState> = {
  unbilled: { zh: '未出账', en: 'Not billed yet', tone: 'idle' },
  unpaid: { zh: '待收款', en: 'Unpaid', tone: 'warning' },
  paid: { zh: '待结算给桩主', en: 'To pay out', tone: 'busy' },
  partDue: { zh: '已直付，待收平台分成', en: 'Paid directly, our part due', tone: 'busy' },
  settled: { zh: '已结清', en: 'Settled', tone: 'good' },
  refunded: { zh: '已退款', en: 'Refunded', tone: 'idle' },
};

const OVERPAID: Partial<Labels<PaymentState>> = {
  unpaid: { zh: '待退回邻居', en: 'To pay back', tone: 'warning' },
  paid: { zh: '待向桩主收回', en: 'To recover', tone: 'warning' },
  refunded: { zh: '已退款，待向桩主收回', en: 'Refunded, to recover', tone: 'warning' },
};

/** An order's state, saying which way the money has to go where that is backwards. */
export function stateLabelOf(order: GuestOrder): Label {
  const dueFen = SETTLEMENTS[order.state === 'unpaid' ? 'pay' : 'payOut'].dueFen(order);
  return (dueFen < 0 && OVERPAID[order.state]) || STATE_LABELS[order.state];
}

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

interface SettlementProps {
  kind: keyof typeof SETTLEMENTS;
  ids: number[];
  shownFen: number;
  /** How many ticked orders have no such money due. */
  leftOut?: number;
}

export function SettlementDialog({ kind, ids, shownFen, leftOut = 0 }: SettlementProps): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t(kind)} okText={t(kind)} endpoint={SETTLEMENTS[kind].endpoint} fixed={{ ids, shownFen }}>
      <Typography.Paragraph>{t(`${kind}Help`, { amount: yuan(shownFen), total: ids.length })}</Typography.Paragraph>
      {leftOut > 0 && <Typography.Paragraph type="secondary">{t('leftOut', { total: leftOut })}</Typography.Paragraph>}
      <Field name="note" label={t('note')}>
        <Input />
      </Field>
    </FormDialog>
  );
}

type Overpayment = Pick<InputOf<typeof recordPayBack>, 'orderId' | 'role' | 'personId'> & { shownFen: number };

export function PayBackDialog({ of, name }: { of: Overpayment; name: string | null }): ReactNode {
  const t = useText();
  return (
    <FormDialog title={t('payBack')} okText={t('payBack')} endpoint={recordPayBack} fixed={of}>
      <Typography.Paragraph>
        {t(of.role === 'guest' ? 'payBackHelp' : 'recoverHelp', { amount: yuan(of.shownFen), name })}
      </Typography.Paragraph>
      <Field name="note" label={t('note')}>
        <Input />
      </Field>
    </FormDialog>
  );
}

function RefundDialog({ order: { id, paidFen, paidOutFen } }: { order: GuestOrder }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('refund')}
      okText={t('refund')}
      danger
      endpoint={recordRefund}
      fixed={{ id, shownFen: paidFen }}
    >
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

/** The dialog that records an order's overpayment as given back, the guest's first. */
function payBackDialogOf(order: GuestOrder): ReactNode {
  const { id: orderId, guestId, ownerId } = order;
  const [guestFen, hostFen] = [-SETTLEMENTS.pay.dueFen(order), -SETTLEMENTS.payOut.dueFen(order)];
  if (order.state === 'unbilled') return null;
  if (guestFen > 0 && guestId !== null)
    return (
      <PayBackDialog of={{ orderId, role: 'guest', personId: guestId, shownFen: guestFen }} name={order.guestName} />
    );
  if (hostFen > 0 && ownerId !== null)
    return (
      <PayBackDialog of={{ orderId, role: 'host', personId: ownerId, shownFen: hostFen }} name={order.ownerName} />
    );
  return null;
}

/** What can be recorded for one order, and for several. Of several, only those that are ready are taken. */
export function useSettling(): { actions: Offer<GuestOrder>[]; bulkActions: Offer<GuestOrder[]>[] } {
  const t = useText();
  const bulkActions = (['pay', 'payOut'] as const).map((kind): Offer<GuestOrder[]> => {
    const { state, dueFen } = SETTLEMENTS[kind];
    const ready = (orders: GuestOrder[]): GuestOrder[] =>
      orders.filter((order) => order.state === state && dueFen(order) > 0);
    return {
      label: t(kind),
      need: SETTLEMENTS[kind].endpoint,
      when: (orders) => ready(orders).length > 0,
      dialog: (orders) => (
        <SettlementDialog
          kind={kind}
          ids={ready(orders).map(({ id }) => id)}
          shownFen={ready(orders).reduce((sum, order) => sum + dueFen(order), 0)}
          leftOut={orders.length - ready(orders).length}
        />
      ),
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
    when: ({ paidFen, state }) => paidFen > 0 && state !== 'refunded',
    dialog: (order) => <RefundDialog order={order} />,
  };
  const payBack: Offer<GuestOrder> = {
    label: t('payBack'),
    need: recordPayBack,
    when: (order) => payBackDialogOf(order) !== null,
    dialog: payBackDialogOf,
  };
  return { actions: [...forOne, payBack, refund], bulkActions };
}
