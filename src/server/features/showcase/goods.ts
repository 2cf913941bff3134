import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/showcase/goods';
import type { Goods } from '../../../contract/showcase/goods';
import { samplePicture } from '../../../contract/showcase/pictures';
import type { Page } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { pageByTitle } from './texts';

interface Line {
  name: Text;
  description: Text;
  kind: Text;
  look: Pick<Goods, 'icon' | 'svg' | 'image'>;
  /** Each size or rating, with its price in yuan. */
  prices: Record<string, number>;
}

const PILES = { zh: '整桩', en: 'Piles' };
const ELECTRICAL = { zh: '电气', en: 'Electrical' };
const FITTINGS = { zh: '配件', en: 'Fittings' };
const SERVICES = { zh: '服务', en: 'Services' };

const LINES: Line[] = [
  {
    name: { zh: '壁挂交流桩', en: 'Wall-mounted AC pile' },
    description: { zh: '支持刷卡、预约与即插即充。', en: 'Starts by card, by schedule or on plugging in.' },
    kind: PILES,
    look: { svg: 'homepile' },
    prices: { '7 kW': 1899, '11 kW': 2699, '22 kW': 3999 },
  },
  {
    name: { zh: '上门安装', en: 'Home installation' },
    description: { zh: '含勘查、布线、调试与验收。', en: 'Survey, wiring, commissioning and sign-off.' },
    kind: SERVICES,
    look: { image: samplePicture(11) },
    prices: { '30 m': 1200, '50 m': 1900, '80 m': 2900 },
  },
  {
    name: { zh: '充电枪线', en: 'Charging cable' },
    description: { zh: '耐低温护套，枪头带温度保护。', en: 'Stays supple in frost, and cuts out if it overheats.' },
    kind: FITTINGS,
    look: { icon: 'plug-line' },
    prices: { '5 m': 369, '7.5 m': 459, '10 m': 569 },
  },
  {
    name: { zh: '漏电保护器', en: 'Leakage breaker' },
    description: { zh: 'A 型，30 mA 动作，导轨安装。', en: 'Type A, trips at 30 mA, fits a DIN rail.' },
    kind: ELECTRICAL,
    look: { icon: 'shield-flash-line' },
    prices: { '32 A': 89, '40 A': 99.5, '63 A': 128 },
  },
  {
    name: { zh: '导轨电能表', en: 'Rail-mounted meter' },
    description: { zh: '分时计量，带 RS-485 接口。', en: 'Counts each band apart, and reports over RS-485.' },
    kind: ELECTRICAL,
    look: { icon: 'dashboard-3-line' },
    prices: { '220 V': 159, '380 V': 329 },
  },
  {
    name: { zh: '车位雨棚', en: 'Parking canopy' },
    description: { zh: '为露天车位的车与桩遮阳挡雨。', en: 'Keeps sun and rain off a car and its pile.' },
    kind: SERVICES,
    look: { image: samplePicture(2) },
    prices: { '3×5 m': 3600, '6×5 m': 6400 },
  },
  {
    name: { zh: '落地立柱', en: 'Mounting post' },
    description: { zh: '镀锌钢管，内部走线。', en: 'Galvanised steel, with the wiring inside.' },
    kind: FITTINGS,
    look: { icon: 'charging-pile-line' },
    prices: { '1.2 m': 219, '1.5 m': 259 },
  },
  {
    name: { zh: '铜芯电缆（每米）', en: 'Copper cable, per metre' },
    description: { zh: '阻燃护套，适合穿管敷设。', en: 'Flame-retardant, for laying in conduit.' },
    kind: ELECTRICAL,
    look: { icon: 'flashlight-line' },
    prices: { '3×6 mm²': 18.6, '3×10 mm²': 29.8, '5×6 mm²': 31.2, '5×10 mm²': 49.9 },
  },
  {
    name: { zh: '联网模块', en: 'Network module' },
    description: { zh: '让地下车库里的充电桩保持在线。', en: 'Keeps a pile online in an underground garage.' },
    kind: FITTINGS,
    look: { icon: 'router-line' },
    prices: { '4G': 139, 'Wi-Fi': 79, Ethernet: 69 },
  },
];

const COMPANY: Text = { zh: '示例供应商', en: 'Sample supplier' };

/** The first size of every line, then the second, so that a page shows a variety. */
const STOCK = LINES.flatMap((line, lineNo) =>
  Object.entries(line.prices).map(([size, price], sizeNo) => {
    const title = { zh: `${line.name.zh} ${size}`, en: `${line.name.en} ${size}` };
    return { ...line, title, size, price, sizeNo, supplier: 'ABC'.charAt(lineNo % 3) };
  }),
).toSorted((a, b) => a.sizeNo - b.sizeNo);

export function listGoods({ language }: View, input: Given<typeof api.listGoods>): Page<Goods> {
  const { list, total } = pageByTitle(STOCK, input);
  const shown = list.map(({ id, title, description, kind, look, size, price, supplier }) => ({
    ...look,
    id,
    uuid: `00000000-0000-4000-8000-${String(id).padStart(12, '0')}`,
    title: title[language],
    description: description[language],
    price,
    label: [kind[language], size],
    company: `${COMPANY[language]} ${supplier}`,
    url: `#/mall/goods?${new URLSearchParams({ title: title[language] })}`,
  }));
  return { list: shown, total };
}
