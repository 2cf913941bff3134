import { theme } from 'antd';
import {
  BarChart,
  CandlestickChart,
  FunnelChart,
  GaugeChart,
  LineChart,
  PieChart,
  RadarChart,
  ScatterChart,
  SunburstChart,
  TreemapChart,
} from 'echarts/charts';
import { DataZoomSliderComponent } from 'echarts/components';
import { type ReactNode, useMemo } from 'react';
import { Chart } from '../../../kit/charts/Chart';
import { Specimen } from '../parts/Specimen';
import styles from './charts.module.css';
import { chartOptions, type Word } from './options';
import { useText } from './text';

const PARTS = [
  BarChart,
  CandlestickChart,
  DataZoomSliderComponent,
  FunnelChart,
  GaugeChart,
  LineChart,
  PieChart,
  RadarChart,
  ScatterChart,
  SunburstChart,
  TreemapChart,
];

export default function EchartsPage(): ReactNode {
  const t = useText();
  const { token } = theme.useToken();
  const options = useMemo(() => chartOptions(t, token), [t, token]);
  return (
    <div className={styles.grid}>
      {Object.entries(options).map(([kind, option]) => (
        <Specimen key={kind} title={t(kind as Word)}>
          <Chart label={t(kind as Word)} parts={PARTS} option={option} height={280} />
        </Specimen>
      ))}
    </div>
  );
}
