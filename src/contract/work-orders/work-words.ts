import type { Text } from '../kernel/text';
import type { Cover, Stage, WorkOrderEventKind, WorkOrderKind } from './work-steps';

export const KIND_NAMES: Record<WorkOrderKind, Text> = {
  install: { zh: '安装', en: 'Installation' },
  repair: { zh: '维修', en: 'Repair' },
  move: { zh: '移桩', en: 'Move' },
};

export const STAGE_NAMES: Record<Stage, Text> = {
  dispatch: { zh: '待派单', en: 'To dispatch' },
  survey: { zh: '待勘测', en: 'To survey' },
  install: { zh: '待安装', en: 'To install' },
  repair: { zh: '待维修', en: 'To repair' },
  acceptance: { zh: '待验收', en: 'To accept' },
  done: { zh: '已完成', en: 'Done' },
  cancelled: { zh: '已取消', en: 'Cancelled' },
};

export const COVER_NAMES: Record<Cover, Text> = {
  device: { zh: '设备质保', en: 'Device warranty' },
  works: { zh: '工程质保', en: 'Works warranty' },
};

export const EVENT_NAMES: Record<WorkOrderEventKind, Text> = {
  open: { zh: '创建工单', en: 'Opened' },
  dispatch: { zh: '派单', en: 'Dispatched' },
  survey: { zh: '完成勘测', en: 'Surveyed' },
  install: { zh: '完成安装', en: 'Installed' },
  accept: { zh: '验收通过', en: 'Accepted' },
  reject: { zh: '验收未通过，退回安装', en: 'Failed acceptance, and sent back' },
  repair: { zh: '完成维修', en: 'Repaired' },
  cancel: { zh: '取消工单', en: 'Cancelled' },
  pause: { zh: '暂停', en: 'Paused' },
  resume: { zh: '恢复计时', en: 'Resumed' },
  editSite: { zh: '修改现场信息', en: 'Site details edited' },
  transfer: { zh: '此桩更换了车主，联系人随之更改', en: 'The pile changed hands, and so did the contact' },
  comment: { zh: '备注', en: 'Comment' },
  contact: { zh: '已联系客户', en: 'Customer contacted' },
  bind: { zh: '绑定设备', en: 'Device put on' },
  deadline: { zh: '修改期限', en: 'Deadline changed' },
  payment: { zh: '收退款', en: 'Payment' },
  agree: { zh: '车主同意了报价', en: 'The owner agreed to the quote' },
  rate: { zh: '车主作了评价', en: 'The owner rated the work' },
  fee: { zh: '更正费用', en: 'Fee corrected' },
};
