import type { AlarmKind, AlarmStatus } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES, type Severity } from '../../../contract/alarms/faults';
import type { Labels } from '../../kit/display/StatusTag';

export const STATUS_LABELS: Labels<AlarmStatus> = {
  unacknowledged: { zh: '待确认', en: 'Unacknowledged', tone: 'bad' },
  acknowledged: { zh: '处理中', en: 'In hand', tone: 'busy' },
  cleared: { zh: '已恢复', en: 'Cleared', tone: 'good' },
  closed: { zh: '已关闭', en: 'Closed', tone: 'idle' },
};

export const SEVERITY_LABELS: Labels<Severity> = {
  critical: { zh: '严重', en: 'Critical', tone: 'bad' },
  warning: { zh: '一般', en: 'Warning', tone: 'warning' },
};

export const KIND_LABELS: Labels<AlarmKind> = {
  fault: { zh: '故障', en: 'Fault' },
  offline: { zh: '离线', en: 'Offline' },
  stuck: { zh: '订单卡住', en: 'Stuck charge' },
  supply: { zh: '供电', en: 'Supply' },
};

export const CAUSE_LABELS: Labels = Object.fromEntries(
  Object.entries(ALARM_CAUSES).map(([cause, { name }]) => [cause, name]),
);

export const INCIDENT_LABELS: Labels<'true' | 'false'> = {
  true: { zh: '未结束', en: 'Open', tone: 'bad' },
  false: { zh: '已结束', en: 'Over', tone: 'good' },
};
