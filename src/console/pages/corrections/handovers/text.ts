import { defineText } from '../../../kit/text';

export const useText = defineText('handovers', {
  zh: {
    effectiveOn: '生效日期',
    effectiveTime: '时刻',
    effectiveTimeHelp: '如 14:30。只填日期则从零点起',
    recorded: '现在的记录：{{title}}，{{at}} 生效',
    redate: '更正时间',
    redateNow: '确认更正',
    undo: '撤销',
    undoNow: '确认撤销',
  },
  en: {
    effectiveOn: 'Takes effect on',
    effectiveTime: 'At',
    effectiveTimeHelp: 'Such as 14:30. A day alone means its midnight',
    recorded: 'On record: {{title}}, as of {{at}}',
    redate: 'Correct the date',
    redateNow: 'Confirm the correction',
    undo: 'Undo',
    undoNow: 'Undo it',
  },
});
