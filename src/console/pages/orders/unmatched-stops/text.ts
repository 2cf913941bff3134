import { defineText } from '../../../kit/text';

export const useText = defineText('unmatchedStops', {
  zh: {
    title: '未匹配记录',
    explanation: '充电桩上报了结束，却对不上任何订单。这些记录不计费',
    receivedAt: '收到时间',
    pile: '桩编号',
    status: '状态',
    orderRef: '桩上报的交易号',
    stoppedBy: '截至',
    stoppedAt: '结束时间',
    meter: '结束读数 (kWh)',
    tag: '卡号',
    stopReason: '结束原因',
    dismiss: '标为已查看',
    none: '所有结束报文都对上了订单，无需处理',
  },
  en: {
    title: 'Unmatched stops',
    explanation: 'A pile reported a stop that fits no order. Nothing is billed for these',
    receivedAt: 'Received',
    pile: 'Pile code',
    status: 'Status',
    orderRef: "The pile's id for it",
    stoppedBy: 'Through',
    stoppedAt: 'Stopped',
    meter: 'Meter (kWh)',
    tag: 'Card',
    stopReason: 'Stop reason',
    dismiss: 'Mark as seen',
    none: 'Every stop has matched an order, so there is nothing to do',
  },
});
