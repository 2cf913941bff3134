import { defineText } from '../../../kit/text';

export const useText = defineText('callback', {
  zh: {
    title: '第三方登录',
    working: '正在验证，请稍候…',
    unknown: '此登录不是从这个窗口发起的，或已经用过，请重新登录',
    declined: '第三方登录已取消或被拒绝',
    back: '返回',
    signIn: '登录',
  },
  en: {
    title: 'Social sign-in',
    working: 'Checking with the provider…',
    unknown: 'This sign-in did not start in this window, or was used already. Start again',
    declined: 'The sign-in was cancelled or declined at the provider',
    back: 'Go back',
    signIn: 'Sign in',
  },
});
