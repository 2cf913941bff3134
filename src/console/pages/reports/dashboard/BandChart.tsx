import type { EChartsOption } from 'echarts';
import { PieChart } from 'echarts/charts';
import { type ReactNode, useMemo } from 'react';
import { BAND_NAMES } from '../../../../contract/tariffs/band-names';
import { BAND_COLOURS } from '../../../kit/charging/bands';
import { Chart } from '../../../kit/charts/Chart';
import { kwh } from '../../../kit/format';
import { useLanguage } from '../../../kit/text';
import type { Dashboard } from './choice';
import { useText } from './text';

export default function BandChart({ bands, height }: { bands: Dashboard['bands']; height: number }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const option = useMemo<EChartsOption>(
    () => ({
      tooltip: { valueFormatter: (energyWh) => `${kwh(Number(energyWh))} kWh` },
      series: {
        type: 'pie',
        radius: ['58%', '90%'],
        padAngle: 2,
        label: { show: false },
        itemStyle: { borderRadius: 4 },
        data: bands
          .filter(({ energyWh }) => energyWh > 0)
          .map(({ band, energyWh }) => ({
            name: BAND_NAMES[band][language],
            value: energyWh,
            itemStyle: { color: BAND_COLOURS[band] },
          })),
      },
    }),
    [bands, language],
  );
  return <Chart label={t('byBand')} parts={[PieChart]} option={option} height={height} />;
}
