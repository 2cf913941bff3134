import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/showcase/samples';
import type { View } from '../../kernel/view';
import { pageByTitle } from './texts';

const TERMS: { title: Text; description: Text }[] = [
  {
    title: { zh: '充电桩', en: 'Pile' },
    description: { zh: '装在车位旁、为车辆供电的设备。', en: 'The unit beside a parking space that supplies the car.' },
  },
  {
    title: { zh: '充电枪', en: 'Connector' },
    description: {
      zh: '插入车辆的接头，同一时间只充一辆车。',
      en: 'The plug that goes into the car, one car at a time.',
    },
  },
  {
    title: { zh: '额定功率', en: 'Rated power' },
    description: {
      zh: '可持续输出的最大功率，家用多为 7 kW。',
      en: 'The most that a pile can sustain: often 7 kW at home.',
    },
  },
  {
    title: { zh: '分时电价', en: 'Time-of-use tariff' },
    description: { zh: '把一天分成尖、峰、平、谷，各有单价。', en: 'A day split into bands, each with its own price.' },
  },
  {
    title: { zh: '谷段', en: 'Off-peak' },
    description: { zh: '电价最低的时段，通常在深夜。', en: 'The cheapest band, usually late at night.' },
  },
  {
    title: { zh: '漏电保护', en: 'Leakage protection' },
    description: {
      zh: '发现漏电时立即断开电路的装置。',
      en: 'A breaker that opens as soon as current leaks to earth.',
    },
  },
];

export function listDescriptions(
  { language }: View,
  input: Given<typeof api.listDescriptions>,
): OutputOf<typeof api.listDescriptions> {
  const { list, total } = pageByTitle(TERMS, input);
  const shown = list.map(({ id, title, description }) => {
    return { id, title: title[language], description: description[language] };
  });
  return { list: shown, total };
}
