import type { EChartsOption } from 'echarts';
import { LineChart } from 'echarts/charts';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { Chart } from '../../../kit/charts/Chart';
import { useText } from './text';

export default function OnlineChart({ days }: { days: { day: string; percent: number }[] }): ReactNode {
  const t = useText();
  const option = useMemo<EChartsOption>(
    () => ({
      grid: { left: 4, right: 12, top: 12, bottom: 4 },
      tooltip: { trigger: 'axis', valueFormatter: (percent) => `${percent}%` },
      xAxis: { type: 'category', boundaryGap: false, data: days.map(({ day }) => day.slice(5)) },
      yAxis: { type: 'value', scale: true, max: 100, axisLabel: { formatter: '{value}%' } },
      series: [{ type: 'line', name: t('onlineRate'), data: days.map(({ percent }) => percent) }],
    }),
    [days, t],
  );
  const label = `${t('onlineTrend')}: ${days[0]?.percent}% → ${days.at(-1)?.percent}%`;
  return <Chart label={label} parts={[LineChart]} option={option} />;
}
