import { defineText } from '../text';

export const useText = defineText('cards', {
  zh: {
    editCard: '编辑充电卡',
    addCard: '添加充电卡',
    tag: '卡号',
    tagHelp: '刷卡时充电桩上报的号码，可能与卡面印刷的不同',
    cardLabel: '名称',
    car: '关联车辆',
    validUntil: '有效期至',
    forever: '长期有效',
    block: '停用这张卡（如已挂失）',
    cards: '充电卡',
    status: '状态',
    createdAt: '添加时间',
    noCards: '还没有充电卡。添加后，车主可在自己的充电桩上刷卡充电',
  },
  en: {
    editCard: 'Edit card',
    addCard: 'Add card',
    tag: 'Card number',
    tagHelp: 'The number that the pile reports, which may differ from the one printed on the card',
    cardLabel: 'Label',
    car: 'Linked car',
    validUntil: 'Valid until',
    forever: 'No end',
    block: 'Block this card (if it is lost, say)',
    cards: 'Cards',
    status: 'Status',
    createdAt: 'Added',
    noCards: 'No cards yet. With a card, the owner can start a charge on their own piles',
  },
});
