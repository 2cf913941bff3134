import { defineText } from '../../../kit/text';

export const useText = defineText('showcase-iframe', {
  zh: {
    open: '在标签页中打开网页',
    hint: '网页在沙箱中运行，读不到控制台的数据。有些网站不允许被内嵌，会显示为空白。',
    address: '网址',
    title: '标签页标题',
    submit: '打开',
    guide: '指示灯说明',
    refused: '只能打开以 http:// 或 https:// 开头的网址',
    enterOne: '输入网址',
    newWindow: '在新窗口打开',
  },
  en: {
    open: 'Open a web page in a tab',
    hint: "The page runs in a sandbox, and cannot read the console's data. Some sites refuse to be embedded, and stay blank.",
    address: 'Address',
    title: 'Tab title',
    submit: 'Open',
    guide: 'Status lights',
    refused: 'Only an address that starts with http:// or https:// can be opened',
    enterOne: 'Enter an address',
    newWindow: 'Open in a new window',
  },
});
