import { Card, Empty, Typography } from 'antd';
import { lazy, type ReactNode, Suspense } from 'react';
import { useNavigate } from 'react-router';
import { getDashboard } from '../../../../contract/reports/dashboard';
import { BAND_NAMES } from '../../../../contract/tariffs/band-names';
import { useApi } from '../../../kit/api/hooks';
import { BAND_COLOURS } from '../../../kit/charging/bands';
import { ChartPlaceholder } from '../../../kit/charts/ChartPlaceholder';
import { Loaded } from '../../../kit/display/Loaded';
import { Page } from '../../../kit/display/Page';
import { PageLink } from '../../../kit/display/PageLink';
import { roundKwh, yuan } from '../../../kit/format';
import { useSay } from '../../../kit/text';
import { ChoiceBar, useProvinces } from './ChoiceBar';
import { type Choice, type Dashboard, faultsLink, ordersLink, useChoice } from './choice';
import styles from './dashboard.module.css';
import { Headlines } from './Headlines';
import { percent, Ranking } from './Ranking';
import { useText } from './text';

const TrendChart = lazy(() => import('../TrendChart'));
const BandChart = lazy(() => import('./BandChart'));
const HourChart = lazy(() => import('./HourChart'));

const RING_HEIGHT_PX = 160;

interface PartProps {
  dashboard: Dashboard;
  choice: Choice;
}

function OrderCards({ dashboard: { total, days, bands, hourWh, provinces }, choice }: PartProps): ReactNode {
  const t = useText();
  const say = useSay();
  const navigate = useNavigate();
  const names = useProvinces();
  const toOrders = <PageLink to={ordersLink(choice)}>{t('seeOrders')}</PageLink>;

  const bandEntries = bands
    .filter(({ energyWh }) => energyWh > 0)
    .map(({ band, energyWh, amountFen }) => ({
      name: say(BAND_NAMES[band]),
      amount: energyWh,
      figures: [percent(energyWh / total.energyWh), `¥${yuan(amountFen)}`],
      colour: BAND_COLOURS[band],
      to: ordersLink(choice),
    }));
  const provinceEntries = provinces.map(({ code, energyWh, amountFen }) => ({
    name: code ? (names.find(({ value }) => value === code)?.label ?? code) : t('noRegion'),
    amount: energyWh,
    figures: [`${roundKwh(energyWh)} kWh`, `¥${yuan(amountFen)}`],
    to: code ? ordersLink({ ...choice, region: undefined, regionCode: code }) : `${ordersLink(choice)}&hasRegion=false`,
  }));

  return (
    <div className={styles.cards}>
      <Card title={t('overTime')} extra={toOrders}>
        <Suspense fallback={<ChartPlaceholder />}>
          <TrendChart days={days} onPick={(day) => navigate(ordersLink({ ...choice, from: day, to: day }))} />
        </Suspense>
      </Card>
      <Card title={t('byBand')}>
        <Suspense fallback={<ChartPlaceholder height={RING_HEIGHT_PX} />}>
          <BandChart bands={bands} height={RING_HEIGHT_PX} />
        </Suspense>
        <Ranking entries={bandEntries} empty={t('noEnergy')} />
      </Card>
      <Card title={t('byHour')} extra={toOrders}>
        <Suspense fallback={<ChartPlaceholder />}>
          <HourChart hourWh={hourWh} days={days.length} onPick={() => navigate(ordersLink(choice))} />
        </Suspense>
      </Card>
      <Card title={t('byProvince')}>
        <Ranking entries={provinceEntries} empty={t('noEnergy')} />
      </Card>
    </div>
  );
}

function FaultsCard({ dashboard: { faultsByModel }, choice }: PartProps): ReactNode {
  const t = useText();
  if (!faultsByModel) return null;
  const entries = faultsByModel.map(({ model, faults }) => ({
    name: model ?? t('noModel'),
    amount: faults,
    figures: [t('faults', { count: faults })],
    to: faultsLink(choice, model),
  }));
  return (
    <Card title={t('byModel')}>
      <Ranking entries={entries} empty={t('noFaults')} />
    </Card>
  );
}

export default function DashboardPage(): ReactNode {
  const t = useText();
  const [choice, choose] = useChoice();
  return (
    <Page>
      <ChoiceBar choice={choice} choose={choose} />
      <Loaded query={useApi(getDashboard, choice, { keepPrevious: true, quiet: true })}>
        {(dashboard) => (
          <>
            <Headlines dashboard={dashboard} choice={choice} />
            {dashboard.total.orders > 0 ? (
              <OrderCards dashboard={dashboard} choice={choice} />
            ) : (
              <Card>
                <Empty description={t('noOrders')} />
              </Card>
            )}
            <FaultsCard dashboard={dashboard} choice={choice} />
            <Typography.Text type="secondary">{t('method')}</Typography.Text>
          </>
        )}
      </Loaded>
    </Page>
  );
}
