import { Button, Card, Flex } from 'antd';
import type { ReactNode } from 'react';
import { listGuestOrders, listSharePayments } from '../../../contract/shares/shares';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { StatusTag } from '../../kit/display/StatusTag';
import { yuan } from '../../kit/format';
import { useEmbeddedList } from '../../kit/list/use-list';
import { PaymentTable } from './PaymentTable';
import { STATE_LABELS, useSettling } from './settling';
import { useText } from './text';

const money = (amountFen: number | null): string | null => (amountFen === null ? null : yuan(amountFen));

/** On the page of a guest's order: who pays, how it is split, and what has changed hands. */
export function GuestOrderCard({ orderId }: { orderId: number }): ReactNode {
  const t = useText();
  const can = useCan();
  const dialog = useDialog();
  const { actions } = useSettling();
  const payments = useEmbeddedList(listSharePayments, { orderId });
  const order = useApi(listGuestOrders, { id: orderId }).data?.list[0];
  if (!order) return null;

  const buttons = actions
    .filter((action) => can(action.need) && action.when(order))
    .map((action) => (
      <Button key={action.label} danger={action.danger} onClick={() => dialog.show(action.dialog(order))}>
        {action.label}
      </Button>
    ));
  const guest = (
    <RecordLink to="owner" id={order.guestId}>
      {order.guestName}
    </RecordLink>
  );
  const state = <StatusTag label={STATE_LABELS[order.state]} />;
  return (
    <>
      <Card role="region" aria-label={t('shares')} title={t('shares')} extra={<Flex gap="small">{buttons}</Flex>}>
        <Facts
          items={[
            [t('guest'), guest],
            [t('status'), state],
            [t('amount'), money(order.amountFen)],
            [t('ownerFen'), money(order.ownerFen)],
            [t('platformFen'), money(order.platformFen)],
          ]}
        />
      </Card>
      {payments.total > 0 && <PaymentTable list={payments} />}
      {dialog.element}
    </>
  );
}
