import { defineText } from '../../../kit/text';

export const useText = defineText('handovers', {
  zh: {
    effectiveAt: '生效时间',
    recorded: '现在的记录：{{title}}，{{at}} 生效',
    redate: '更正时间',
    redateNow: '确认更正',
    undo: '撤销',
    undoNow: '确认撤销',
  },
  en: {
    effectiveAt: 'Effective time',
    recorded: 'On record: {{title}}, as of {{at}}',
    redate: 'Correct the date',
    redateNow: 'Confirm the correction',
    undo: 'Undo',
    undoNow: 'Undo it',
  },
});
