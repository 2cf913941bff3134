import type { EChartsOption } from 'echarts';
import { LineChart } from 'echarts/charts';
import { type ReactNode, useMemo } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { getSupplyLoads } from '../../../contract/supplies/supplies';
import { CELL_MS } from '../../../power-profile/supply/limits';
import { Chart } from '../../kit/charts/Chart';
import { dateMinute } from '../../kit/format';
import { useText } from './text';

type Loads = OutputOf<typeof getSupplyLoads>['list'];

export default function LoadChart({ loads }: { loads: Loads }): ReactNode {
  const t = useText();
  const option = useMemo<EChartsOption>(() => {
    // Every five minutes has its place, so that a time with the server down shows as a gap.
    const byTime = new Map(loads.map((load) => [Date.parse(load.at), load]));
    const [firstMs = 0, lastMs = 0] = [loads[0], loads.at(-1)].map((load) => Date.parse(load?.at ?? ''));
    const times = Array.from({ length: (lastMs - firstMs) / CELL_MS + 1 }, (_, index) => firstMs + index * CELL_MS);
    const line = (name: string, field: 'l1' | 'l2' | 'l3' | 'roomAmps') => ({
      name,
      type: 'line' as const,
      step: 'end' as const,
      showSymbol: times.length < 3,
      lineStyle: { width: 1.5, type: field === 'roomAmps' ? ('dashed' as const) : ('solid' as const) },
      data: times.map((atMs) => byTime.get(atMs)?.[field] ?? null),
    });
    return {
      grid: { left: 4, right: 4, top: 40, bottom: 4 },
      legend: { top: 0 },
      tooltip: { trigger: 'axis' },
      xAxis: { type: 'category', data: times.map((atMs) => dateMinute(atMs).slice(5)) },
      yAxis: { type: 'value', minInterval: 1 },
      series: [line('L1', 'l1'), line('L2', 'l2'), line('L3', 'l3'), line(t('room'), 'roomAmps')],
    };
  }, [loads, t]);
  return <Chart label={t('history')} parts={[LineChart]} option={option} height={240} />;
}
