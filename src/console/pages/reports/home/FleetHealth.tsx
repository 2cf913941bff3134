import { Card, Typography } from 'antd';
import type { ReactNode } from 'react';
import { lazy, Suspense } from 'react';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import { FAULTED_WITHIN_DAYS } from '../../../../contract/piles/piles';
import { CHARGES_JUDGED_DAYS, getFleetHealth } from '../../../../contract/reports/fleet-health';
import { useApi } from '../../../kit/api/hooks';
import { ChartPlaceholder } from '../../../kit/charts/ChartPlaceholder';
import { Figure, FigureRow } from '../../../kit/display/Figure';
import { PageLink } from '../../../kit/display/PageLink';
import { count, percentOf } from '../../../kit/format';
import type { Overview } from './Figures';
import rateStyles from './fault-rates.module.css';
import styles from './home.module.css';
import { useText } from './text';

type Health = OutputOf<typeof getFleetHealth>;
type FaultRate = NonNullable<Health['piles']>['faultRates'][number];

const OnlineChart = lazy(() => import('./OnlineChart'));

function listOf({ model, firmware }: FaultRate): string {
  const filters = { ...(model ? { model } : { lacks: 'model' }), ...(firmware ? { firmware } : { lacks: 'firmware' }) };
  return `/charging/piles?${new URLSearchParams(Object.entries({ ...filters, faultedLately: 'true' }))}`;
}

function FaultRates({ rates }: { rates: FaultRate[] }): ReactNode {
  const t = useText();
  const title = t('faultRates', { days: FAULTED_WITHIN_DAYS });
  return (
    <Card role="region" aria-label={title} title={title}>
      {!rates.length && <Typography.Text type="secondary">{t('noFaults')}</Typography.Text>}
      <ul className={rateStyles.rates}>
        {rates.map((rate) => (
          <li key={listOf(rate)}>
            <PageLink to={listOf(rate)}>
              <span>{[rate.model, rate.firmware].filter(Boolean).join(' · ')}</span>
              <small>
                {count(rate.faulted)} / {count(rate.piles)}
              </small>
              <strong>{percentOf(rate.faulted, rate.piles)}</strong>
            </PageLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** What the head of operations watches. Each figure leads to the list behind it. */
export function FleetHealth({ piles: live }: Pick<Overview, 'piles'>): ReactNode {
  const t = useText();
  const { piles, charges, work, from } = useApi(getFleetHealth, undefined, { background: true }).data ?? {};
  const inService = live ? live.total - live.retired : 0;
  const days = CHARGES_JUDGED_DAYS;
  return (
    <>
      <FigureRow>
        {live && (
          <Figure
            label={t('onlineRate')}
            icon="wifi-line"
            value={percentOf(live.online, inService)}
            note={t('offlineCount', { total: count(inService - live.online) })}
            to="/charging/piles?standing=offline"
          />
        )}
        {charges && (
          <Figure
            label={t('wentWell', { days })}
            icon="checkbox-circle-line"
            value={percentOf(charges.wentWell, charges.total)}
            note={t('wentWrong', { bad: count(charges.total - charges.wentWell), total: count(charges.total) })}
            to={`/charging/orders?wentWell=false&from=${from}`}
          />
        )}
        {piles && (
          <Figure
            label={t('refusedStarts')}
            icon="forbid-line"
            value={count(piles.refusedStarts)}
            note={t('lastDays', { days })}
            to={`/charging/refusedStarts?from=${from}`}
          />
        )}
        {work && (
          <>
            <Figure
              label={t('backlog')}
              icon="todo-line"
              value={count(work.installations)}
              note={t('toDispatch', { total: count(work.toDispatch) })}
              to="/service/workOrders?kind=install&stage=open"
            />
            <Figure
              label={t('overdue')}
              icon="timer-line"
              value={count(work.overdue)}
              note={t('pastDeadline')}
              to="/service/workOrders?urgency=overdue"
              alarming={work.overdue > 0}
            />
          </>
        )}
      </FigureRow>
      {piles && (piles.onlineTrend.length > 1 || piles.faultRates.length > 0) && (
        <div className={styles.main}>
          <Card title={t('onlineTrend')}>
            {piles.onlineTrend.length > 1 ? (
              <Suspense fallback={<ChartPlaceholder />}>
                <OnlineChart days={piles.onlineTrend} />
              </Suspense>
            ) : (
              <Typography.Text type="secondary">{t('noTrend')}</Typography.Text>
            )}
          </Card>
          <FaultRates rates={piles.faultRates} />
        </div>
      )}
    </>
  );
}
