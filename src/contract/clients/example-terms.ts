import type { Language, Text } from '../kernel/text';
import type { Terms } from './terms';

const PHOTOS: Text[] = [
  { zh: '布线', en: 'Cabling' },
  { zh: '线缆起点', en: 'Cable start' },
  { zh: '线缆终点', en: 'Cable end' },
  { zh: '序列号', en: 'Serial number' },
  { zh: '铭牌', en: 'Nameplate' },
  { zh: '电源电压', en: 'Supply voltage' },
  { zh: '绝缘电阻', en: 'Insulation' },
  { zh: '零地电压', en: 'Neutral to earth' },
  { zh: '接地', en: 'Earthing' },
  { zh: '人桩合影', en: 'Person with pile' },
  { zh: '试充', en: 'Trial charge' },
  { zh: '安装确认单', en: 'Confirmation form' },
  { zh: '增项收费单', en: 'Bill for extras' },
];

const [METRE, PIECE] = [
  { zh: '米', en: 'm' },
  { zh: '个', en: 'piece' },
];
const EXTRAS: [name: Text, unit: Text, priceFen: number][] = [
  [{ zh: '开挖（土路）', en: 'Trench in soil' }, METRE, 3000],
  [{ zh: '开挖（硬化路面）', en: 'Trench in paving' }, METRE, 9000],
  [{ zh: '打墙洞', en: 'Wall hole' }, PIECE, 5000],
  [{ zh: '立柱', en: 'Post' }, PIECE, 30_000],
  [{ zh: '保护箱', en: 'Protective box' }, PIECE, 45_000],
  [{ zh: '接地极', en: 'Earthing rod' }, PIECE, 15_000],
];

/** What the trade commonly uses, from second-hand sources. A new client's form starts from it. */
export function exampleTerms(language: Language): Terms {
  return {
    packageM: 30,
    fenPerMetre: 4000,
    deviceYears: 4,
    worksYears: 2,
    contactHours: 24,
    surveyDays: 3,
    installDays: 7,
    extras: EXTRAS.map(([name, unit, priceFen]) => ({ name: name[language], unit: unit[language], priceFen })),
    photoSlots: PHOTOS.map((name) => name[language]),
    strictReview: true,
    stockOnly: false,
  };
}
