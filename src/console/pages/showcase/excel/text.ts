import { defineText } from '../../../kit/text';

export const useText = defineText('showcase-excel', {
  zh: {
    all: '导出全部',
    allHint: '导出符合筛选条件的所有行，不只是这一页。',
    chosen: '导出选中行',
    chosenHint: '先在下面的表格里勾选，再导出。',
    merged: '导出合并表头',
    mergedHint: '表头有两行，同组的列在第一行合并。CSV 没有合并单元格，只保留两行文字。',
    fileName: '文件名',
    format: '格式',
    export: '导出 {{total}} 行',
    articles: '车主知识库',
    content: '内容',
    readers: '读者反馈',
  },
  en: {
    all: 'Export everything',
    allHint: 'Every row that matches the filters is exported, not only this page.',
    chosen: 'Export chosen rows',
    chosenHint: 'Tick rows in the table below, then export them.',
    merged: 'Export with a merged header',
    mergedHint:
      "The header has two rows, and a group's columns are merged in the first. CSV cannot merge, so it keeps just the two rows of text.",
    fileName: 'File name',
    format: 'Format',
    export: 'Export rows: {{total}}',
    articles: 'Articles for owners',
    content: 'Content',
    readers: 'Readers',
  },
});
