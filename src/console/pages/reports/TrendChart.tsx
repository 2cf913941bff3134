import type { EChartsOption } from 'echarts';
import { BarChart, LineChart } from 'echarts/charts';
import { type ReactNode, useMemo } from 'react';
import { Chart } from '../../kit/charts/Chart';
import { kwh, yuan } from '../../kit/format';
import { useText } from './trend-text';

interface DayTotal {
  day: string;
  energyWh: number;
  amountFen: number;
}

export default function TrendChart({ days, onPick }: { days: DayTotal[]; onPick?(day: string): void }): ReactNode {
  const t = useText();
  const option = useMemo<EChartsOption>(
    () => ({
      grid: { left: 4, right: 4, top: 40, bottom: 4 },
      legend: { top: 0 },
      tooltip: { trigger: 'axis' },
      xAxis: { type: 'category', data: days.map(({ day }) => day.slice(5)) },
      yAxis: [{ type: 'value' }, { type: 'value', splitLine: { show: false } }],
      series: [
        {
          id: 'energy',
          type: 'bar',
          name: t('energy'),
          barMaxWidth: 22,
          itemStyle: { borderRadius: [3, 3, 0, 0] },
          data: days.map(({ energyWh }) => energyWh / kwh.perUnit),
        },
        {
          id: 'cost',
          type: 'line',
          name: t('amount'),
          yAxisIndex: 1,
          showSymbol: days.length <= 31,
          data: days.map(({ amountFen }) => amountFen / yuan.perUnit),
        },
      ],
    }),
    [days, t],
  );

  const total = (field: 'energyWh' | 'amountFen'): number => days.reduce((sum, day) => sum + day[field], 0);
  const label = t('trendLabel', { days: days.length, kwh: kwh(total('energyWh')), yuan: yuan(total('amountFen')) });
  return (
    <Chart
      label={label}
      parts={[BarChart, LineChart]}
      option={option}
      onPick={(index) => onPick?.(days[index]?.day ?? '')}
    />
  );
}
