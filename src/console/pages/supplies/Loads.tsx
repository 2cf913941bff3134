import { Card, Empty, Segmented, Typography } from 'antd';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { getSupplyLoads, LOAD_DAYS, type SupplyDetail } from '../../../contract/supplies/supplies';
import { useApi } from '../../kit/api/hooks';
import { ChartPlaceholder } from '../../kit/charts/ChartPlaceholder';
import { Loaded } from '../../kit/display/Loaded';
import styles from './supplies.module.css';
import { useText } from './text';

const LoadChart = lazy(() => import('./LoadChart'));

export function PhaseLoads({ supply: { phases, maxAmps } }: { supply: SupplyDetail }): ReactNode {
  const t = useText();
  const widthOf = (amps: number): { width: string } => ({ width: `${(100 * amps) / maxAmps}%` });
  return (
    <Card role="region" aria-label={t('phases')} title={t('phases')}>
      {phases.map(({ phase, drawnAmps, otherAmps, allowedAmps, roomAmps }) => (
        <div key={phase} className={styles.phase} data-over={drawnAmps + otherAmps > maxAmps || undefined}>
          <strong>{phase}</strong> {t('phaseLoad', { drawn: drawnAmps, other: otherAmps, max: maxAmps })}
          <div className={styles.bar}>
            <span style={widthOf(drawnAmps)} />
            <span style={widthOf(otherAmps)} />
          </div>
          <Typography.Text type="secondary">{t('phaseRoom', { room: roomAmps, allowed: allowedAmps })}</Typography.Text>
        </div>
      ))}
    </Card>
  );
}

export function LoadHistory({ supplyId }: { supplyId: number }): ReactNode {
  const t = useText();
  const [days, setDays] = useState(1);
  const options = [1, 3, LOAD_DAYS].map((value) => ({
    value,
    label: value > 1 ? t('days', { days: value }) : t('day'),
  }));
  return (
    <Card title={t('history')} extra={<Segmented size="small" options={options} value={days} onChange={setDays} />}>
      <Loaded query={useApi(getSupplyLoads, { supplyId, days }, { keepPrevious: true })}>
        {({ list }) =>
          list.length ? (
            <Suspense fallback={<ChartPlaceholder />}>
              <LoadChart loads={list} />
            </Suspense>
          ) : (
            <Empty description={t('noLoads')} />
          )
        }
      </Loaded>
    </Card>
  );
}
