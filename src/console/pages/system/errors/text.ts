import { defineText } from '../../../kit/text';

export const useText = defineText('errors', {
  zh: {
    title403: '您没有访问权限',
    advice403: '当前账号不能查看此内容或进行此操作。如有需要，请联系管理员分配角色。',
    title404: '页面不存在',
    advice404: '请检查网址是否正确，页面也可能已被移除，或未向当前账号开放。',
    home: '返回首页',
    back: '返回上一页',
  },
  en: {
    title403: 'You do not have access',
    advice403: 'This account may not see or do that. Ask an administrator for a role that can.',
    title404: 'Page not found',
    advice404: 'Check the address. The page may also have been removed, or may not be open to this account.',
    home: 'Go home',
    back: 'Go back',
  },
});
