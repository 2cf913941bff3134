import type { Text } from '../kernel/text';

/** Everything unusual that an order can be flagged with, and what it means to an operator. */
export const ORDER_FLAGS = {
  cardRefused: {
    zh: '开始时这张卡无权在此桩充电，但桩仍然充了电',
    en: 'The card had no right to charge here at the start, but the pile charged anyway',
  },
  cardMissing: {
    zh: '此桩已关闭即插即充，但本次充电没有刷卡',
    en: 'Plug-and-charge is off for this pile, but the charge started with no card',
  },
  trialCharge: {
    zh: '安装验收之前的试充',
    en: 'A trial charge, from before the installation was accepted',
  },
  placeholderId: {
    zh: '桩没有给出有效的交易号，数据已并入该枪正在进行的订单',
    en: "The pile sent a placeholder for the charge's id, so its data joined the connector's open order",
  },
  clockWrong: {
    zh: '桩的时钟不可信，已改用消息到达的时间',
    en: "The pile's clock was wrong, so the time of arrival was used",
  },
  superseded: {
    zh: '桩没有上报结束就开始了下一次充电，本单按最后一次读数结束',
    en: 'The pile began another charge without ending this one, so it ends at its last reading',
  },
  endedByOperator: {
    zh: '由运营人员按最后一次读数结束',
    en: 'An operator ended it at its last reading',
  },
  wentOnCharging: {
    zh: '手动结束后，桩又上报了更多电量。请停止充电或等它上报结束；否则请人工核定',
    en: 'The pile reported more energy after this was ended by hand. Stop the charge or wait for its end, or else settle it',
  },
  stopReadingUnusable: {
    zh: '结束读数缺失或小于起始读数，已用最后一次有效读数代替',
    en: 'The stop reading was missing or below the start, so the last good reading stands in',
  },
  startReadingUnusable: {
    zh: '起始读数缺失或不可能，已从下一次读数算起',
    en: 'The start reading was missing or impossible, so energy counts from the next reading',
  },
  readingsDropped: {
    zh: '部分中间读数与前后读数不符，未被采用',
    en: 'Some readings did not fit between their neighbours and were left out',
  },
  energyImpossible: {
    zh: '电量超过了此桩在这段时间内能够输出的上限',
    en: 'The energy is more than this pile can deliver in that time',
  },
  aboveRating: {
    zh: '读数上升得比此桩的额定功率所允许的更快',
    en: "The readings rise faster than this pile's rating allows",
  },
  meterRestarted: {
    zh: '电表在充电途中重新计数',
    en: 'The meter began counting again in mid-charge',
  },
  moreEnergyShown: {
    zh: '桩上报的数据互相矛盾，电量可能少计',
    en: "The pile's other readings show more energy than its total",
  },
  readingsUnusable: {
    zh: '桩的中间读数都与起止读数对不上',
    en: "None of the pile's readings fits its start and stop",
  },
  scheduleIgnored: {
    zh: '桩接受了充电计划，却在计划不允许的时段充电，或超过了限定的功率。请检查桩的时钟和设置',
    en: 'The pile accepted a schedule, but charged in its closed hours or above its limit. Check its clock and settings',
  },
  energyUnknown: {
    zh: '没有足够的读数，无法得出电量',
    en: 'There are too few readings to tell the energy',
  },
  powerContradicts: {
    zh: '电量与桩自己上报的功率相差百倍以上，可能是单位有误',
    en: "The energy and the pile's own power readings differ a hundredfold: a unit may be wrong",
  },
  endMissing: {
    zh: '导入的记录没有结束时间，无法按时段计价',
    en: 'The imported record has no end, so its energy cannot be split into bands',
  },
  durationImpossible: {
    zh: '导入的记录时长不可能：结束不晚于开始，或长达 60 天以上',
    en: 'The imported record has an impossible duration: it ends no later than it starts, or lasts over 60 days',
  },
  mayBeDuplicate: {
    zh: '与同一把枪的另一笔订单时间重叠，其中有导入的记录，可能是同一次充电。如确属重复，请按 0 kWh 核定',
    en: 'It overlaps another order on its connector, and one of them is imported, so they may be one charge. If so, settle it at 0 kWh',
  },
  overlapsAnother: {
    zh: '导入的记录与同一把枪的另一笔订单时间重叠，请核对是否重复计费',
    en: 'The imported record overlaps another order on its connector. Check that no charge is billed twice',
  },
  eventsMissing: {
    zh: '桩的部分充电事件尚未送达，送达后本单会自动更新',
    en: "Some of the pile's events have not arrived. The order follows them once they do",
  },
  bandsAstray: {
    zh: '桩上报的分时电量与充电时间不符，桩内的电价或时钟可能有误',
    en: "The pile's energy per band does not match the hours of the charge: its prices or its clock may be wrong",
  },
  recordUnreadable: {
    zh: '桩的交易记录格式无法识别，电量需要人工核定',
    en: "The pile's record is in a layout that we cannot read, so its energy needs checking",
  },
  noTariff: {
    zh: '此桩没有电价方案；设置之后本单会自动计价',
    en: 'The pile has no tariff. This order is priced once it has one',
  },
  refunded: {
    zh: '已向邻居全额退款，金额、车主所得和平台抽成均已冲回',
    en: "The guest was refunded in full, reversing the amount and the owner's and the platform's parts",
  },
  corrected: {
    zh: '已由运营人员更正',
    en: 'An operator corrected it',
  },
  amountSet: {
    zh: '金额由运营人员直接指定，并按比例分摊到各行，因此不等于电量乘以单价',
    en: 'An operator set the amount. It is spread over the lines in proportion, so they are not energy times price',
  },
  settled: {
    zh: '已由运营人员核定',
    en: 'An operator settled it',
  },
} as const satisfies Record<string, Text>;

export type OrderFlag = keyof typeof ORDER_FLAGS;
