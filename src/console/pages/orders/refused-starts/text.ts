import { defineText } from '../../../kit/text';

export const useText = defineText('refusedStarts', {
  zh: {
    title: '被拒的启动',
    at: '时间',
    pile: '充电桩',
    tag: '卡号',
    reason: '原因',
    empty: '没有被拒的刷卡或启动',
  },
  en: {
    title: 'Refused starts',
    at: 'Time',
    pile: 'Pile',
    tag: 'Card',
    reason: 'Why',
    empty: 'No card or start has been refused',
  },
});
