import { defineText } from '../../kit/text';

export const useText = defineText('erasure', {
  zh: {
    erase: '抹除个人信息',
    eraseNow: '永久抹除',
    eraseWarning: '抹除“{{name}}”的个人信息后无法恢复',
    eraseGone:
      '将删除：姓名、手机号、备注、充电卡、车辆，名下充电桩的名称、地址和报文，工单中的联系人和照片，以及导入留下的相关行。其共享会结束。',
    eraseKept: '将保留：充电桩，订单的时间、电量和金额，以及所有统计。',
    eraseExample: '如：车主申请注销',
    reason: '原因',
  },
  en: {
    erase: 'Erase identity',
    eraseNow: 'Erase for good',
    eraseWarning: 'Erasing "{{name}}" cannot be undone',
    eraseGone:
      "Removed: name, phone, note, cards and cars; their piles' names, addresses and messages; their work orders' contacts and photos; their rows in imports. Their shares end.",
    eraseKept: "Kept: the piles, the orders' times, energy and amounts, and every total.",
    eraseExample: 'For example: the owner asked for it',
    reason: 'Reason',
  },
});
