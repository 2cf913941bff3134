import type { ReactNode } from 'react';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { getOverview } from '../../../../contract/reports/overview';
import { Figure, FigureRow } from '../../../kit/display/Figure';
import { count, roundKwh, yuan } from '../../../kit/format';
import { useText } from './text';

export type Overview = OutputOf<typeof getOverview>;

export function Figures({ overview: { piles, orders } }: { overview: Overview }): ReactNode {
  const t = useText();
  const today = `/charging/orders?from=${orders?.today.day}&to=${orders?.today.day}`;
  return (
    <FigureRow>
      {piles && (
        <>
          <Figure
            label={t('online')}
            icon="wifi-line"
            value={count(piles.online)}
            note={t('ofPiles', { total: count(piles.total - piles.retired) })}
            to="/charging/piles?online=true"
          />
          <Figure
            label={t('charging')}
            icon="flashlight-line"
            value={count(piles.charging)}
            note={t('rightNow')}
            to="/charging/piles?standing=charging"
          />
          <Figure
            label={t('faulted')}
            icon="alarm-warning-line"
            value={count(piles.faulted)}
            note={t('rightNow')}
            to="/charging/piles?standing=faulted"
            alarming={piles.faulted > 0}
          />
        </>
      )}
      {orders && (
        <>
          <Figure
            label={t('energyToday')}
            icon="battery-charge-line"
            value={roundKwh(orders.today.energyWh)}
            note={t('ordersToday', { count: orders.today.orders })}
            to={today}
          />
          <Figure
            label={t('costToday')}
            icon="money-cny-circle-line"
            value={yuan(orders.today.amountFen)}
            note={t('byStartDay')}
            to={today}
          />
          <Figure
            label={t('inReview')}
            icon="file-search-line"
            value={count(orders.inReview)}
            note={t('notCounted')}
            to="/charging/orders?status=review"
            alarming={orders.inReview > 0}
          />
        </>
      )}
    </FigureRow>
  );
}
