import type { GlobalToken } from 'antd';
import type { EChartsOption } from 'echarts';
import type { Translate } from '../../../kit/text';
import type { useText } from './text';

export type Word = keyof typeof useText.wording.zh;
type T = Translate<Word>;

const GRID = { left: 8, right: 16, top: 36, bottom: 8 };
const LEGEND = { top: 0 };

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
/** From 0 to 1, irregular but the same on every visit. */
const jitter = (index: number): number => Math.abs(Math.sin(index * 12.9898 + 1) * 43_758.5453) % 1;
const slices = (t: T, values: Partial<Record<Word, number>>): { name: string; value: number }[] =>
  Object.entries(values).map(([word, value]) => ({ name: t(word as Word), value }));

function line(t: T): EChartsOption {
  const loadKw = (hour: number, busiest: number): number =>
    Math.round(24 + 150 * Math.cos(((hour - busiest) * Math.PI) / 24) ** 8 + 14 * jitter(hour + busiest));
  const day = { type: 'line', smooth: true, showSymbol: false, areaStyle: { opacity: 0.12 } } as const;
  return {
    grid: { ...GRID, bottom: 64 },
    legend: LEGEND,
    tooltip: { trigger: 'axis' },
    dataZoom: [{ type: 'slider', height: 20, bottom: 10, brushSelect: false, showDetail: false }],
    xAxis: { type: 'category', boundaryGap: false, data: upTo(24).map((hour) => `${hour}:00`) },
    yAxis: {},
    series: [
      { ...day, name: t('weekday'), data: upTo(24).map((hour) => loadKw(hour, 23)) },
      { ...day, name: t('weekend'), data: upTo(24).map((hour) => loadKw(hour, 17)) },
    ],
  };
}

function bar(t: T): EChartsOption {
  return {
    grid: GRID,
    legend: LEGEND,
    tooltip: { trigger: 'axis' },
    xAxis: { type: 'category', data: upTo(12).map((month) => month + 1) },
    yAxis: {},
    series: slices(t, { valley: 42, peak: 8, flat: 16 }).map(({ name, value }) => ({
      type: 'bar',
      name,
      stack: 'energy',
      barMaxWidth: 22,
      data: upTo(12).map((month) => Math.round(value * (0.7 + month / 20 + jitter(month + value) / 4))),
    })),
  };
}

function scatter(t: T): EChartsOption {
  const charge = (index: number, powerKw: number): number[] => {
    const hours = 0.5 + (49 / powerKw) * jitter(index + powerKw * 50);
    return [hours, hours * powerKw * (0.7 + 0.28 * jitter(index * 3))].map((value) => Number(value.toFixed(1)));
  };
  return {
    grid: { ...GRID, bottom: 28 },
    legend: LEGEND,
    tooltip: {},
    xAxis: { name: t('hours'), nameLocation: 'middle', nameGap: 26 },
    yAxis: { name: 'kWh' },
    series: [7, 11].map((powerKw) => ({
      type: 'scatter',
      name: `${powerKw} kW`,
      symbolSize: 8,
      data: upTo(40).map((index) => charge(index, powerKw)),
    })),
  };
}

function candlestick(token: GlobalToken): EChartsOption {
  const price = (day: number): number => Math.round(340 + 50 * Math.sin(day / 4) + 45 * jitter(day));
  const candles = upTo(30).map((day) => {
    const [open, close, reach] = [price(day), price(day + 1), 4 + Math.round(16 * jitter(day + 99))];
    return [open, close, Math.min(open, close) - reach, Math.max(open, close) + reach];
  });
  const [rise, fall] = [token.colorError, token.colorSuccess];
  return {
    grid: { ...GRID, top: 16 },
    tooltip: { trigger: 'axis' },
    xAxis: { type: 'category', data: upTo(30).map((day) => day + 1) },
    yAxis: { scale: true },
    series: {
      type: 'candlestick',
      data: candles,
      itemStyle: { color: rise, borderColor: rise, color0: fall, borderColor0: fall },
    },
  };
}

function radar(t: T, token: GlobalToken): EChartsOption {
  const lines = { lineStyle: { color: token.colorBorder } };
  const qualities: Word[] = ['speed', 'price', 'uptime', 'quiet', 'fitting'];
  return {
    legend: { ...LEGEND, left: 0, orient: 'vertical' },
    tooltip: {},
    radar: {
      center: ['50%', '55%'],
      radius: '68%',
      indicator: qualities.map((word) => ({ name: t(word), max: 100 })),
      axisName: { color: token.colorTextSecondary },
      ...{ axisLine: lines, splitLine: lines, splitArea: { show: false } },
    },
    series: {
      type: 'radar',
      areaStyle: { opacity: 0.15 },
      data: [
        { name: 'AC-7', value: [45, 92, 90, 96, 88] },
        { name: 'DC-20', value: [94, 40, 82, 58, 50] },
      ],
    },
  };
}

/** Sample figures for each kind of chart, by the word that titles it. */
export function chartOptions(t: T, token: GlobalToken): Partial<Record<Word, EChartsOption>> {
  const gaps = { borderColor: token.colorBgContainer, borderWidth: 2 };
  const label = { color: token.colorText };
  const branch = (word: Word, leaves: Partial<Record<Word, number>>): object => ({
    name: t(word),
    children: slices(t, leaves),
  });
  const places = [
    branch('hubei', { wuhan: 420, yichang: 160 }),
    branch('zhejiang', { hangzhou: 310, ningbo: 190 }),
    branch('guangdong', { shenzhen: 280, foshan: 120 }),
  ];
  const faults = [
    branch('electrical', { leakage: 18, overheat: 12 }),
    branch('network', { signal: 26, timeout: 14 }),
    branch('mechanical', { lock: 13, cable: 9 }),
  ];
  const starts = slices(t, { booked: 41, plug: 27, card: 19, remote: 13 });
  const stages = slices(t, { applied: 1200, surveyed: 940, installed: 710, charged: 520 });
  return {
    line: line(t),
    bar: bar(t),
    pie: {
      legend: LEGEND,
      tooltip: {},
      series: {
        type: 'pie',
        top: 24,
        radius: ['42%', '68%'],
        label: { ...label, formatter: '{c}%' },
        itemStyle: { ...gaps, borderRadius: 6 },
        data: starts,
      },
    },
    scatter: scatter(t),
    candlestick: candlestick(token),
    radar: radar(t, token),
    treemap: {
      tooltip: {},
      series: {
        type: 'treemap',
        name: t('treemap'),
        // Deep enough for white labels in either mode.
        levels: [{ color: ['#0c7a4d', '#b45309', '#3554c5'] }],
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
        roam: false,
        nodeClick: false,
        breadcrumb: { show: false },
        label: { formatter: '{b}\n{c}' },
        itemStyle: gaps,
        data: places,
      },
    },
    sunburst: { tooltip: {}, series: { type: 'sunburst', radius: ['14%', '98%'], itemStyle: gaps, data: faults } },
    funnel: {
      tooltip: {},
      series: {
        type: 'funnel',
        top: 8,
        bottom: 8,
        left: '8%',
        right: 110,
        label: { ...label, formatter: '{b} {c}' },
        minSize: '20%',
        itemStyle: gaps,
        data: stages,
      },
    },
    gauge: {
      series: {
        type: 'gauge',
        radius: '95%',
        center: ['50%', '56%'],
        progress: { show: true, width: 14, roundCap: true },
        axisLine: { roundCap: true, lineStyle: { width: 14, color: [[1, token.colorFillSecondary]] } },
        axisTick: { show: false },
        splitLine: { length: 6, lineStyle: { color: token.colorBorder } },
        axisLabel: { distance: 22, color: token.colorTextSecondary },
        detail: { ...label, formatter: '{value}%', fontSize: 28, offsetCenter: [0, '62%'] },
        data: [{ value: 92.4 }],
      },
    },
  };
}
