import type { Text } from '../kernel/text';
import type { Cover, Stage, WorkOrderKind } from './work-steps';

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
