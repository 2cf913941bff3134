import type { CallTopic, FollowUp } from '../../../contract/service-desk/calls';
import type { Labels } from '../../kit/display/StatusTag';

export const TOPIC_LABELS: Labels<CallTopic> = {
  notCharging: { zh: '充不上电', en: 'Not charging' },
  bill: { zh: '账单', en: 'A bill' },
  installation: { zh: '安装与维修', en: 'Installation or repair' },
  sharing: { zh: '共享', en: 'Sharing' },
  complaint: { zh: '投诉', en: 'Complaint' },
  erasure: { zh: '要求抹除个人信息', en: 'Asks to be erased' },
  other: { zh: '其他', en: 'Other' },
};

export const FOLLOW_UP_LABELS: Labels<FollowUp> = {
  none: { zh: '不需要', en: 'None' },
  waiting: { zh: '未到期', en: 'Planned', tone: 'busy' },
  due: { zh: '该回访了', en: 'Due', tone: 'bad' },
  done: { zh: '已回访', en: 'Done', tone: 'good' },
};
