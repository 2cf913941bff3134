import { Alert, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { getAbilities, sendCommand } from '../../../../contract/commands/commands';
import type { Order } from '../../../../contract/orders/orders';
import { getPile } from '../../../../contract/piles/piles';
import { getOrderSaving, getPileSchedule } from '../../../../contract/power/schedules';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { Facts } from '../../../kit/display/Facts';
import { clockTime, kw, kwh, yuan } from '../../../kit/format';
import { ValleyButton } from '../schedules/actions';
import { ScheduleState } from '../schedules/ScheduleCard';
import { useText } from './text';

/** The pile's schedule, or the button that gives it one. Not for a pile that has changed hands since. */
function ScheduleOffer({ order }: { order: Order }): ReactNode {
  const can = useCan();
  const pile = useApi(getPile, { id: order.pileId }, { enabled: can(getPile), quiet: true }).data;
  const abilities = useApi(getAbilities, { pileId: order.pileId }, { enabled: !!pile, quiet: true }).data;
  const enabled = pile?.ownerId === order.ownerId && !!abilities && !abilities.obstacles.setSchedule;
  const { schedule, valley = [] } = useApi(getPileSchedule, { id: order.pileId }, { enabled }).data ?? {};
  if (schedule) return <ScheduleState schedule={schedule} />;
  return (
    valley.length > 0 &&
    can(sendCommand) && (
      <div>
        <ValleyButton code={order.pileCode} />
      </div>
    )
  );
}

/** What a finished order could have cost, for its page. */
export function OrderSaving({ order }: { order: Order }): ReactNode {
  const t = useText();
  const other = useApi(getOrderSaving, { id: order.id }, { enabled: order.status === 'finished' }).data;
  const { amountFen, endedAt } = order;
  if (!other || amountFen === null || endedAt === null) return null;
  const bestFen = Math.min(other.pluggedInFen, other.shiftedFen);
  if (bestFen >= amountFen) return <Alert type="success" role="note" showIcon title={t('cheapest')} />;

  const times = { from: clockTime(other.shiftedFrom), to: clockTime(other.shiftedTo), left: clockTime(endedAt) };
  return (
    <Card role="region" aria-label={t('couldHave')} title={t('couldHave')}>
      <Flex vertical gap="middle">
        <strong>{t('possible', { best: yuan(bestFen), saving: yuan(amountFen - bestFen) })}</strong>
        <Facts
          large
          items={[
            [t('paid'), yuan(amountFen)],
            [t('pluggedIn'), yuan(other.pluggedInFen)],
            other.shiftedFen < amountFen && [t('shifted', times), yuan(other.shiftedFen)],
          ]}
        />
        <Typography.Text type="secondary">
          {t('assumes', { kwh: kwh(order.energyWh), kw: kw(other.powerW) })}{' '}
          {other.scheduledFen === null
            ? t(other.shiftedFen < amountFen ? 'mustStay' : 'tooShort', times)
            : t('stayed', { cost: yuan(other.scheduledFen) })}
        </Typography.Text>
        <ScheduleOffer order={order} />
      </Flex>
    </Card>
  );
}
