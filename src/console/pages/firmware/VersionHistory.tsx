import { Card, Empty } from 'antd';
import type { ReactNode } from 'react';
import { lazy, Suspense } from 'react';
import { getVersionHistory, VERSION_DAYS } from '../../../contract/firmware/images';
import { useApi } from '../../kit/api/hooks';
import { ChartPlaceholder } from '../../kit/charts/ChartPlaceholder';
import { Loaded } from '../../kit/display/Loaded';
import { useText } from './text';

const VersionChart = lazy(() => import('./VersionChart'));

export function VersionHistory({ model, extra }: { model: string; extra?: ReactNode }): ReactNode {
  const t = useText();
  const title = t('history', { model, days: VERSION_DAYS });
  return (
    <Card title={title} extra={extra}>
      <Loaded query={useApi(getVersionHistory, { model })}>
        {(history) =>
          history.versions.length ? (
            <Suspense fallback={<ChartPlaceholder />}>
              <VersionChart history={history} title={title} />
            </Suspense>
          ) : (
            <Empty description={t('noVersions')} />
          )
        }
      </Loaded>
    </Card>
  );
}
