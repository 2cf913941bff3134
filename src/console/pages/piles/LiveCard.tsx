import { Alert, Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { getAbilities, sendCommand } from '../../../contract/commands/commands';
import { listOrders, type Order } from '../../../contract/orders/orders';
import type { Connector, Pile } from '../../../contract/piles/piles';
import { useApi } from '../../kit/api/hooks';
import { Can, useCan } from '../../kit/Can';
import { COMMAND_ACTION_LABELS, PILE_STATUS_LABELS } from '../../kit/charging/labels';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { RelativeTime, useNowMs } from '../../kit/display/RelativeTime';
import { StatusTag } from '../../kit/display/StatusTag';
import { kw, kwh, stopwatch, yuan } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { useSay } from '../../kit/text';
import { CommandDialog, LatestCommand } from '../commands/pile/commands';
import { useText } from './text';

function LiveCharge({ order, isIdle }: { order: Order; isIdle: boolean }): ReactNode {
  const t = useText();
  const nowMs = useNowMs(1000);
  return (
    <Flex vertical gap="small">
      <Facts
        large
        items={[
          [t('power'), order.livePowerW === null ? null : kw(order.livePowerW)],
          [t('energySoFar'), kwh(order.energyWh)],
          [t('costSoFar'), order.amountFen === null ? null : yuan(order.amountFen)],
          [t('timeSoFar'), isIdle ? null : stopwatch(nowMs - Date.parse(order.startedAt))],
        ]}
      />
      {isIdle && <Typography.Text type="warning">{t('notDrawing')}</Typography.Text>}
      <RecordLink to="order" id={order.id}>
        {t('orderOn', { number: order.connector, id: order.id })}
      </RecordLink>
    </Flex>
  );
}

function ConnectorLine({ connector, online }: { connector: Connector; online: boolean }): ReactNode {
  const t = useText();
  const { number, status, fault, reportedAt } = connector;
  const label = PILE_STATUS_LABELS[status];
  return (
    <Flex wrap align="center" gap="small">
      <strong>{number ? t('connectorNumber', { number }) : t('wholePile')}</strong>
      <StatusTag label={online ? label : { ...label, tone: 'idle' }} />
      {fault && <Typography.Text type="danger">{fault}</Typography.Text>}
      <Typography.Text type="secondary">
        {t(online ? 'reported' : 'reportedBeforeOffline')} <RelativeTime at={reportedAt} />
      </Typography.Text>
    </Flex>
  );
}

/** What the pile is doing now, with the buttons that start and stop it. */
export function LiveCard({ pile }: { pile: Pile & { connectors: Connector[] } }): ReactNode {
  const t = useText();
  const say = useSay();
  const dialog = useDialog();
  const enabled = useCan()(listOrders);
  const orders = useApi(listOrders, { pileId: pile.id, status: 'charging' }, { enabled }).data?.list;

  const abilities = useApi(getAbilities, { pileId: pile.id }).data;
  const { startOn = [], stopOn = [], endedByHand = [], obstacles } = abilities ?? {};

  const button = (action: 'start' | 'stop', connectors: number[]): ReactNode => (
    <Button
      type={action === 'start' ? 'primary' : 'default'}
      danger={action === 'stop'}
      icon={<Icon name={action === 'start' ? 'play-line' : 'stop-line'} />}
      disabled={!connectors.length}
      onClick={() => dialog.show(<CommandDialog pile={pile} action={action} connectors={connectors} />)}
    >
      {say(COMMAND_ACTION_LABELS[action])}
    </Button>
  );

  return (
    <Card role="region" aria-label={t('now')} title={t('now')}>
      <Flex vertical gap="middle">
        {orders?.map((order) => (
          <LiveCharge key={order.id} order={order} isIdle={!pile.online || startOn.includes(order.connector)} />
        ))}
        {endedByHand.map((id) => (
          <Alert key={id} type="warning" showIcon title={t('endedByHand', { id })} />
        ))}
        {abilities && !stopOn.length && !orders?.length && (
          <Typography.Text type="secondary">{t(pile.lastSeenAt ? 'notCharging' : 'connectFirst')}</Typography.Text>
        )}
        {pile.connectors.map((connector) => (
          <ConnectorLine key={connector.number} connector={connector} online={pile.online} />
        ))}
        <Can need={sendCommand}>
          <Flex wrap align="center" gap="small">
            {button('start', startOn)}
            {button('stop', stopOn)}
            {obstacles?.start && <Typography.Text type="secondary">{obstacles.start}</Typography.Text>}
          </Flex>
        </Can>
        <LatestCommand pileId={pile.id} isCharging={stopOn.length > 0} />
      </Flex>
      {dialog.element}
    </Card>
  );
}
