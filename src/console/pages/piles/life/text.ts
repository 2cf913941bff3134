import { defineText } from '../../../kit/text';

export const useText = defineText('pileLife', {
  zh: {
    more: '更多操作',
    move: '移桩',
    share: '共享给邻居',
    transfer: '过户',
    transferHelp: '原车主的卡、邻里共享和充电计划将随之停用。生效时间之前开始的订单仍归原车主，迟到的也是。',
    buyer: '新车主',

    now: '现在',
    closingKwh: '交接读数 (kWh)',
    lastReported: '不填则取桩最后上报的读数',
    reason: '原因',
    retire: '退役',
    retireHelp: '退役后任何人都不能再在此桩充电，共享和充电计划随之停用，订单和履历保留。过户给一位车主可以重新启用。',
    swap: '更换设备',
    resetKey: '重置密钥',
    resetKeyWarning: '旧密钥会立即失效，充电桩将断开，直到在桩上填入新密钥。',
  },
  en: {
    more: 'More',
    move: 'Move',
    share: 'Share with a neighbour',
    transfer: 'Transfer',
    transferHelp:
      "The seller's cards, guests and schedule stop working. Charges that started before the effective time stay the seller's, even those that arrive late.",
    buyer: 'New owner',

    now: 'Now',
    closingKwh: 'Closing reading (kWh)',
    lastReported: 'Left empty, it is the last reading that the pile reported',
    reason: 'Reason',
    retire: 'Retire',
    retireHelp:
      'Nobody can charge on a retired pile, and its shares and schedule stop. Its orders and history stay. A transfer to an owner brings it back.',
    swap: 'Swap the device',
    resetKey: 'Reset key',
    resetKeyWarning: 'The old key stops working at once, and the pile is cut off until the new one is typed into it.',
  },
});
