import { Button, Card, Flex } from 'antd';
import type { ReactNode } from 'react';
import { type GuestOrder, listGuestOrders, listSharePayments } from '../../../contract/shares/shares';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { StatusTag } from '../../kit/display/StatusTag';
import { yuan } from '../../kit/format';
import { useEmbeddedList } from '../../kit/list/use-list';
import { DebtsOf } from './DebtTable';
import { PaymentTable } from './PaymentTable';
import { stateLabelOf, useSettling } from './settling';
import { useText } from './text';

const money = (amountFen: number | null): string | null => (amountFen === null ? null : yuan(amountFen));

function GuestBill({ order }: { order: GuestOrder }): ReactNode {
  const t = useText();
  const can = useCan();
  const dialog = useDialog();
  const { actions } = useSettling();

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
  const state = <StatusTag label={stateLabelOf(order)} />;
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
      {dialog.element}
    </>
  );
}

/** On an order's page: who pays as a guest, how it is split, and what has changed hands, even if it is no longer a guest's. */
export function GuestOrderCard({ orderId }: { orderId: number }): ReactNode {
  const payments = useEmbeddedList(listSharePayments, { orderId });
  const order = useApi(listGuestOrders, { id: orderId }).data?.list[0];
  return (
    <>
      {order && <GuestBill order={order} />}
      {payments.total > 0 && (
        <>
          <DebtsOf of={{ orderId, isOverpaid: true }} />
          <PaymentTable list={payments} />
        </>
      )}
    </>
  );
}
