import { defineText } from '../../../kit/text';

export const useText = defineText('showcase', {
  zh: {
    value: '当前值',
    none: '无',
    title: '标题',
    number: '编号',
    picture: '图片',
    author: '作者',
    status: '状态',
    description: '简介',
    rate: '评级',
    recommended: '推荐',
    pageViews: '浏览量',
    percent: '好评率（%）',
    percentage: '校对进度（%）',
    datetime: '创建时间',
    total: '共 {{total}} 条',
    noMatch: '没有符合条件的内容，请放宽或清除筛选条件',
    noSamples: '还没有文章，可在“综合表格”中添加',
  },
  en: {
    value: 'Value',
    none: 'None',
    title: 'Title',
    number: 'No.',
    picture: 'Picture',
    author: 'Author',
    status: 'Status',
    description: 'Summary',
    rate: 'Rating',
    recommended: 'Featured',
    pageViews: 'Views',
    percent: 'Found useful (%)',
    percentage: 'Proofread (%)',
    datetime: 'Created',
    total: '{{total}} in all',
    noMatch: 'Nothing matches. Widen or clear the filters',
    noSamples: 'There are no articles yet. Add one under "Full table"',
  },
});

export const useSortableText = defineText('showcase-sortable', {
  zh: {
    move: '移动{{name}}',
    instructions: '按空格键拿起，用方向键移动，再按空格键放下，按 Esc 取消。',
    over: '第 {{place}} 位',
    dropped: '已放下',
    cancelled: '已取消',
  },
  en: {
    move: 'Move {{name}}',
    instructions: 'Press space to pick up, arrows to move, space to drop, or Escape to cancel.',
    over: 'Place {{place}}',
    dropped: 'Dropped',
    cancelled: 'Cancelled',
  },
});
