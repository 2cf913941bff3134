import { defineText } from '../../../kit/text';

export const useText = defineText('pileMessages', {
  zh: {
    messages: '报文日志',
    messagesKept: '只保留最近的报文',
    time: '时间',
    direction: '方向',
    messageType: '报文类型',
    request: '内容',
    reply: '应答',
    deviations: '协议偏差',
    noMessages: '充电桩连接后，它收发的报文会显示在这里',
  },
  en: {
    messages: 'Messages',
    messagesKept: 'Only the latest are kept',
    time: 'Time',
    direction: 'Direction',
    messageType: 'Message type',
    request: 'Content',
    reply: 'Reply',
    deviations: 'Deviations',
    noMessages: 'Once the pile connects, its messages appear here',
  },
});
