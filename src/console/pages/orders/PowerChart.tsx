import { theme } from 'antd';
import type { EChartsOption } from 'echarts';
import { LineChart } from 'echarts/charts';
import { MarkAreaComponent } from 'echarts/components';
import { type ReactNode, useMemo } from 'react';
import type { OrderDetail } from '../../../contract/orders/orders';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { useIsMobile } from '../../kit/appearance';
import { BAND_COLOURS } from '../../kit/charging/bands';
import { Chart } from '../../kit/charts/Chart';
import { dateTime, kw, kwh } from '../../kit/format';
import { useSay } from '../../kit/text';
import { useText } from './text';

const MINUTE_MS = 60_000;

/** The part of '2026-03-18 19:30:00' that tells an axis's ticks apart. */
function tickPart(lengthMs: number): [number, number] {
  if (lengthMs > 24 * 60 * MINUTE_MS) return [5, 16];
  return lengthMs > 10 * MINUTE_MS ? [11, 16] : [11, 19];
}

/** The power of a charge, drawn over the price bands that it ran through. */
export default function PowerChart({ order: { curve, spans, estimated } }: { order: OrderDetail }): ReactNode {
  const t = useText();
  const say = useSay();
  const { colorText } = theme.useToken().token;
  const isMobile = useIsMobile();

  const option = useMemo<EChartsOption>(() => {
    // A point's power is the mean since the one before, so the first has none of its own.
    const points = curve.map((point, index) => [Date.parse(point.at), (curve[index || 1]?.powerW ?? 0) / kw.perUnit]);
    const [firstMs = 0, lastMs = 0] = [points[0]?.[0], points.at(-1)?.[0]];
    const lengthMs = lastMs - firstMs;
    const leastLabelledMs = lengthMs / (isMobile ? 8 : 13);
    return {
      grid: { left: 4, right: 12, top: 40, bottom: 4 },
      tooltip: {
        trigger: 'axis',
        formatter(hovered) {
          const index = [hovered].flat()[0]?.dataIndex ?? 0;
          const point = curve[index];
          if (!point) return '';
          const power = kw(curve[index || 1]?.powerW ?? 0);
          return `${dateTime(point.at)}<br>${t('power')}: ${power}<br>${t('energy')}: ${kwh(point.energyWh)}`;
        },
      },
      xAxis: {
        type: 'time',
        splitLine: { show: false },
        axisLabel: { hideOverlap: true, formatter: (atMs: number) => dateTime(atMs).slice(...tickPart(lengthMs)) },
      },
      yAxis: { type: 'value', name: 'kW', boundaryGap: [0, '20%'] },
      series: [
        {
          type: 'line',
          step: 'start',
          showSymbol: false,
          data: points,
          color: colorText,
          lineStyle: { width: 2, type: estimated ? 'dashed' : 'solid' },
          markArea: {
            silent: true,
            label: { position: 'insideTop', color: colorText, lineHeight: 16 },
            data: spans.map(({ band, price, from, to }) => [
              {
                xAxis: Date.parse(from),
                name: Date.parse(to) - Date.parse(from) < leastLabelledMs ? '' : `${say(BAND_NAMES[band])}\n${price}`,
                itemStyle: { color: `${BAND_COLOURS[band]}55` },
              },
              { xAxis: Date.parse(to) },
            ]),
          },
        },
      ],
    };
  }, [curve, spans, estimated, colorText, isMobile, t, say]);

  const peakKw = kw(Math.max(...curve.map(({ powerW }) => powerW)));
  return <Chart label={t('curveLabel', { peakKw })} parts={[LineChart, MarkAreaComponent]} option={option} />;
}
