import { defineText } from '../../kit/text';

export const useText = defineText('menu', {
  zh: {
    menu: '主菜单',
    sections: '一级菜单',
  },
  en: {
    menu: 'Main menu',
    sections: 'Sections',
  },
});
