import { defineText } from '../../../kit/text';

export const useText = defineText('pileTimeline', {
  zh: {
    timeline: '履历',
    noHistory: '还没有履历。绑定车主或填写安装日期后，会从这里开始。',
    showAll: '显示全部 {{total}} 条',
    olderAlarms: '另有 {{total}} 条更早的告警',
    everything: '全部类型',
  },
  en: {
    timeline: 'Timeline',
    noHistory: 'Nothing has happened yet. It begins with an owner or an installation date.',
    showAll: 'Show all {{total}}',
    olderAlarms: '{{total}} older alarms are not listed',
    everything: 'Everything',
  },
});
