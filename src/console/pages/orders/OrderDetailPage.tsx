import { Alert, Button, Card, Divider, Empty, Flex, Typography } from 'antd';
import { lazy, type ReactNode, Suspense } from 'react';
import { correctOrder } from '../../../contract/corrections/corrections';
import { endOrder, getOrder, type OrderDetail, settleOrder } from '../../../contract/orders/orders';
import { listGuestOrders } from '../../../contract/shares/shares';
import { Can } from '../../kit/Can';
import { BillLines } from '../../kit/charging/BillLines';
import { ORDER_STATUS_LABELS } from '../../kit/charging/labels';
import { ChartPlaceholder } from '../../kit/charts/ChartPlaceholder';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { Columns, HeadCard } from '../../kit/display/Page';
import { RecordLink } from '../../kit/display/RecordLink';
import { RecordPage } from '../../kit/display/RecordPage';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, duration, kw, kwh, yuan } from '../../kit/format';
import { useTabTitle } from '../../kit/tab';
import { useLanguage } from '../../kit/text';
import { CorrectDialog } from '../corrections/CorrectDialog';
import { OrderHistory } from '../corrections/OrderHistory';
import { OrderSaving } from '../power/savings/OrderSaving';
import { GuestOrderCard } from '../shares/GuestOrderCard';
import { EndDialog, SettleDialog } from './decisions';
import { OrderFacts } from './OrderFacts';
import { lengthOf } from './OrderTable';
import { PileChargeRecord } from './PileChargeRecord';
import { useText } from './text';

const PowerChart = lazy(() => import('./PowerChart'));

function Flags({ order: { status, flagNotes, decision } }: { order: OrderDetail }): ReactNode {
  const t = useText();
  if (!flagNotes.length) return null;
  const notes = decision ? [...flagNotes, t('decision', { ...decision, at: dateMinute(decision.at) })] : flagNotes;
  return (
    <Alert
      showIcon
      type={status === 'review' ? 'warning' : 'info'}
      title={t(status === 'review' ? 'whyInReview' : 'whatWasUnusual')}
      description={notes.map((note) => <div key={note}>{note}</div>)}
    />
  );
}

function Bill({ order }: { order: OrderDetail }): ReactNode {
  const { status, tariff, lines, estimated } = order;
  const t = useText();
  return (
    <Card role="region" aria-label={t('bill')} title={t(status === 'charging' ? 'billSoFar' : 'bill')}>
      <Flex vertical gap="small">
        {tariff && (
          <Flex wrap gap="0 8px">
            <RecordLink to="tariff" id={tariff.id}>
              {tariff.name}
            </RecordLink>
            <div>{t('tariffVersion', { number: tariff.versionNumber })}</div>
          </Flex>
        )}
        {lines.length ? (
          <BillLines lines={lines} />
        ) : (
          <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t(status === 'review' ? 'noBillYet' : 'noEnergy')} />
        )}
        {lines.length > 0 && (
          <Typography.Text type="secondary">
            {t(estimated ? 'estimatedHelp' : 'splitHelp')} {t('roundingHelp')}
          </Typography.Text>
        )}
        {order.tierCycle !== null && (
          <Typography.Text type="secondary">
            {t('tierUsed', { cycle: order.tierCycle, kwh: kwh(order.tierUsedWh ?? 0) })}
          </Typography.Text>
        )}
        <PileChargeRecord order={order} />
      </Flex>
    </Card>
  );
}

function Curve({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  return (
    <Card title={t('curve')}>
      {order.curve.length > 1 ? (
        <Suspense fallback={<ChartPlaceholder />}>
          <PowerChart order={order} />
        </Suspense>
      ) : (
        <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t(order.readingsPruned ? 'pruned' : 'noCurve')} />
      )}
    </Card>
  );
}

function OrderView({ order }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const dialog = useDialog();
  useTabTitle({ zh: `订单 ${order.id}`, en: `Order ${order.id}` });

  const tags = (
    <>
      <StatusTag label={ORDER_STATUS_LABELS[order.status]} />
      {order.estimated && <StatusTag label={{ zh: '分时电量为估算', en: 'Split estimated', tone: 'idle' }} />}
    </>
  );
  const actions = (
    <>
      <Can need={settleOrder}>
        {order.status === 'review' && (
          <Button type="primary" onClick={() => dialog.show(<SettleDialog order={order} />)}>
            {t('settle')}
          </Button>
        )}
      </Can>
      <Can need={correctOrder}>
        {order.status === 'finished' && (
          <Button onClick={() => dialog.show(<CorrectDialog order={order} />)}>{t('correct')}</Button>
        )}
      </Can>
      <Can need={endOrder}>
        {order.status === 'charging' && (
          <Button onClick={() => dialog.show(<EndDialog order={order} />)}>{t('end')}</Button>
        )}
      </Can>
    </>
  );

  return (
    <>
      <HeadCard title={t('order', { id: order.id })} tags={tags} actions={actions}>
        <Facts
          large
          items={[
            [t('amount'), order.amountFen === null ? null : yuan(order.amountFen)],
            [t('energy'), kwh(order.energyWh)],
            [t('length'), duration(lengthOf(order), language)],
            order.livePowerW !== null && [t('power'), kw(order.livePowerW)],
          ]}
        />
        <Divider size="middle" />
        <OrderFacts order={order} />
      </HeadCard>
      <Flags order={order} />
      <Columns>
        <Bill order={order} />
        <Curve order={order} />
      </Columns>
      <Can need={listGuestOrders}>
        <GuestOrderCard orderId={order.id} />
      </Can>
      <OrderHistory orderId={order.id} />
      <OrderSaving order={order} />
      {dialog.element}
    </>
  );
}

export default function OrderDetailPage(): ReactNode {
  return <RecordPage endpoint={getOrder}>{(order) => <OrderView order={order} />}</RecordPage>;
}
