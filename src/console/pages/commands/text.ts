import { defineText } from '../../kit/text';

export const useText = defineText('command-list', {
  zh: {
    commands: '指令记录',
    pile: '充电桩',
    command: '指令',
    result: '结果',
    failed: '是否失败',
    detail: '说明',
    by: '操作人',
    time: '时间',
    noCommands: '从充电桩页面或批量任务发出的指令，都会记录在这里',
    parameters: '内容',
  },
  en: {
    commands: 'Commands',
    pile: 'Pile',
    command: 'Command',
    result: 'Result',
    failed: 'Failures',
    detail: 'Details',
    by: 'By',
    time: 'Time',
    noCommands: "Commands sent from a pile's page or by a bulk job are recorded here",
    parameters: 'Parameters',
  },
});
