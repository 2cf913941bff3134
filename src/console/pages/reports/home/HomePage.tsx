import { Card, Typography } from 'antd';
import { lazy, type ReactNode, Suspense } from 'react';
import { getOverview } from '../../../../contract/reports/overview';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { ChartPlaceholder } from '../../../kit/charts/ChartPlaceholder';
import { Loaded } from '../../../kit/display/Loaded';
import { Page } from '../../../kit/display/Page';
import { useNowMs } from '../../../kit/display/RelativeTime';
import { greetingAt } from '../../../kit/entrance/greeting';
import { dateMinute } from '../../../kit/format';
import { useSession } from '../../../kit/session';
import { APP_VERSION, BUILD_TIME } from '../../../kit/version';
import { DailyWork } from './DailyWork';
import { Figures, type Overview } from './Figures';
import { FleetHealth } from './FleetHealth';
import { Guide } from './Guide';
import styles from './home.module.css';
import { Shortcuts } from './Shortcuts';
import { useText } from './text';

const TodaysJobs = lazy(async () => ({ default: (await import('../../work-orders/TodaysJobs')).TodaysJobs }));
const TrendChart = lazy(() => import('../TrendChart'));

function Summary({ overview }: { overview: Overview }): ReactNode {
  const t = useText();
  const { piles, orders } = overview;
  const isDemo = useSession(({ demo }) => demo);
  // The guide sets up the operator's own business.
  const isOfClient = useSession(({ clientId }) => clientId !== null);
  const awaitsFirstCharge = !isOfClient && piles && orders && !orders.any;
  return (
    <>
      {/* An installation that is past its first charge has no guide to offer it in. */}
      {!awaitsFirstCharge && !isDemo && <DailyWork />}
      {!awaitsFirstCharge && <FleetHealth piles={piles} />}
      {piles?.total !== 0 && <Figures overview={overview} />}
      <div className={styles.main}>
        {awaitsFirstCharge && <Guide piles={piles} />}
        {orders?.any && (
          <Card title={t('trend', { days: orders.trend.length })}>
            <Suspense fallback={<ChartPlaceholder />}>
              <TrendChart days={orders.trend} />
            </Suspense>
          </Card>
        )}
        <Shortcuts />
      </div>
    </>
  );
}

export default function HomePage(): ReactNode {
  const t = useText();
  const username = useSession((session) => session.username);
  const greeting = greetingAt(new Date(useNowMs(60_000)).getHours());
  const isOfFirm = useSession(({ firmId }) => firmId !== null);
  const isInstaller = useCan()(['write:workOrder']) && isOfFirm;
  const overview = useApi(getOverview, undefined, { quiet: true, enabled: !isInstaller });
  return (
    <Page>
      <div className={styles.greeting}>
        <h1>{t('greeting', { greeting, username })}</h1>
        <Typography.Text type="secondary">
          {t('version', { version: APP_VERSION, builtAt: dateMinute(BUILD_TIME) })}
        </Typography.Text>
      </div>
      {isInstaller ? (
        <Suspense>
          <TodaysJobs />
        </Suspense>
      ) : (
        <Loaded query={overview}>{(figures) => <Summary overview={figures} />}</Loaded>
      )}
    </Page>
  );
}
