import { defineText } from '../../kit/text';

export const useText = defineText('layout', {
  zh: {
    skip: '跳到主要内容',
    breadcrumb: '当前位置',
    fold: '收起菜单',
    unfold: '展开菜单',
    closeMenu: '关闭菜单',
  },
  en: {
    skip: 'Skip to the content',
    breadcrumb: 'Breadcrumb',
    fold: 'Fold the menu',
    unfold: 'Unfold the menu',
    closeMenu: 'Close the menu',
  },
});
