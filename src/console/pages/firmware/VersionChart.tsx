import type { EChartsOption } from 'echarts';
import { BarChart } from 'echarts/charts';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type { getVersionHistory } from '../../../contract/firmware/images';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { Chart } from '../../kit/charts/Chart';

interface VersionChartProps {
  history: OutputOf<typeof getVersionHistory>;
  title: string;
}

export default function VersionChart({ history, title }: VersionChartProps): ReactNode {
  const option = useMemo<EChartsOption>(
    () => ({
      grid: { left: 4, right: 4, top: 40, bottom: 4 },
      legend: { top: 0 },
      tooltip: { trigger: 'axis' },
      xAxis: { type: 'category', data: history.days.map((day) => day.slice(5)) },
      yAxis: { type: 'value', minInterval: 1 },
      series: history.versions.map(({ firmware, piles }) => ({
        type: 'bar',
        stack: 'piles',
        name: firmware,
        data: piles,
      })),
    }),
    [history],
  );
  const today = history.versions.map(({ firmware, piles }) => `${firmware}: ${piles.at(-1)}`).join(', ');
  return <Chart label={`${title}. ${today}`} parts={[BarChart]} option={option} />;
}
