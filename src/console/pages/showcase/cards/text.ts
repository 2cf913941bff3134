import { defineText } from '../../../kit/text';

export const useText = defineText('showcase-cards', {
  zh: {
    cards: '图文卡片',
    rows: '校对进度',
    views: '{{views}} 次浏览',
    market: '物料市场',
    goodsName: '物料名称',
  },
  en: {
    cards: 'Picture cards',
    rows: 'Proofreading',
    views: '{{views}} views',
    market: 'Material market',
    goodsName: 'Name',
  },
});
