import type { EChartsOption } from 'echarts';
import { BarChart } from 'echarts/charts';
import { type ReactNode, useMemo } from 'react';
import { clockOf } from '../../../../calendar/time-of-day';
import { Chart } from '../../../kit/charts/Chart';
import { kw } from '../../../kit/format';
import { useText } from './text';

interface HourChartProps {
  hourWh: number[];
  days: number;
  onPick(): void;
}

export default function HourChart({ hourWh, days, onPick }: HourChartProps): ReactNode {
  const t = useText();
  const option = useMemo<EChartsOption>(
    () => ({
      grid: { left: 4, right: 4, top: 16, bottom: 4 },
      tooltip: { trigger: 'axis', valueFormatter: (value) => `${kw(Number(value) * kw.perUnit)} kW` },
      xAxis: { type: 'category', data: hourWh.map((_, hour) => clockOf(hour * 60)) },
      yAxis: { type: 'value' },
      series: {
        type: 'bar',
        name: t('meanLoad'),
        itemStyle: { borderRadius: [3, 3, 0, 0] },
        // The energy of one hour, in Wh, equals its mean power in W.
        data: hourWh.map((energyWh) => energyWh / days / kw.perUnit),
      },
    }),
    [hourWh, days, t],
  );
  const peakWh = Math.max(...hourWh);
  const label = t('byHourLabel', { hour: clockOf(hourWh.indexOf(peakWh) * 60), kw: kw(peakWh / days) });
  return <Chart label={label} parts={[BarChart]} option={option} onPick={onPick} />;
}
