import { defineText } from '../../../kit/text';

export const useText = defineText('showcase-icons', {
  zh: {
    library: '图标库',
    libraryHint: '按英文名搜索，点击复制名称。',
    search: '搜索图标',
    total: '共 {{total}} 个',
    none: '没有匹配的图标，换个词试试',
    picker: '图标选择器',
    pickerHint: '菜单管理用的也是这个选择器。',
    preview: '预览',
  },
  en: {
    library: 'Icon library',
    libraryHint: 'Search by name. Click an icon to copy its name.',
    search: 'Search icons',
    total: '{{total}} in all',
    none: 'No icon matches. Try another word',
    picker: 'Icon picker',
    pickerHint: 'The menu settings use this same picker.',
    preview: 'Preview',
  },
});
