import { defineText } from '../text';

export const useText = defineText('privacy', {
  zh: {
    reveal: '查看',
    hide: '隐藏',
    revealPhone: '查看完整手机号',
    revealAddress: '查看完整地址',
    revealNote: '你的账号、时间和原因会记入系统日志。完整内容只显示一分钟。',
    reason: '原因',
    revealExample: '如：回访故障处理结果',
  },
  en: {
    reveal: 'Reveal',
    hide: 'Hide',
    revealPhone: 'Reveal the phone',
    revealAddress: 'Reveal the address',
    revealNote: 'Your account, the time and the reason go into the system log. The value shows for one minute.',
    reason: 'Reason',
    revealExample: 'For example: calling back about a fault',
  },
});
