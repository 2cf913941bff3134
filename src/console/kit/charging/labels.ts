import { ACTIONS, type CommandAction, type CommandStatus } from '../../../contract/commands/commands';
import type { OrderStatus, StartMethod } from '../../../contract/orders/orders';
import type { PileStanding, PileStatus, Protocol } from '../../../contract/piles/piles';
import type { Labels } from '../display/StatusTag';

export const PILE_STATUS_LABELS: Labels<PileStatus> = {
  available: { zh: '空闲', en: 'Available', tone: 'good' },
  pluggedIn: { zh: '已插枪', en: 'Plugged in', tone: 'good' },
  charging: { zh: '充电中', en: 'Charging', tone: 'busy' },
  paused: { zh: '已暂停', en: 'Paused', tone: 'warning' },
  faulted: { zh: '故障', en: 'Faulted', tone: 'bad' },
  unavailable: { zh: '不可用', en: 'Unavailable', tone: 'warning' },
  offline: { zh: '离线', en: 'Offline', tone: 'idle' },
};

export const PILE_STANDING_LABELS: Labels<PileStanding> = {
  ...PILE_STATUS_LABELS,
  retired: { zh: '已退役', en: 'Retired', tone: 'idle' },
};

export const PROTOCOL_LABELS: Labels<Protocol> = {
  'ocpp1.6': { zh: 'OCPP 1.6J', en: 'OCPP 1.6J' },
  'ocpp2.0.1': { zh: 'OCPP 2.0.1', en: 'OCPP 2.0.1' },
  ykc: { zh: '云快充', en: 'YKC' },
};

export const ORDER_STATUS_LABELS: Labels<OrderStatus> = {
  charging: { zh: '充电中', en: 'Charging', tone: 'busy' },
  finished: { zh: '已完成', en: 'Finished', tone: 'good' },
  review: { zh: '待核定', en: 'In review', tone: 'warning' },
};

export const START_METHOD_LABELS: Labels<StartMethod> = {
  card: { zh: '刷卡', en: 'Card' },
  remote: { zh: '远程启动', en: 'Remote start' },
  plug: { zh: '即插即充', en: 'Plug and charge' },
};

export const COMMAND_ACTION_LABELS = Object.fromEntries(
  Object.entries(ACTIONS).map(([action, { name }]) => [action, name]),
) as Labels<CommandAction>;

export const COMMAND_STATUS_LABELS: Labels<CommandStatus> = {
  queued: { zh: '等待发送', en: 'Queued', tone: 'busy' },
  sent: { zh: '等待应答', en: 'Sent', tone: 'busy' },
  accepted: { zh: '已接受', en: 'Accepted', tone: 'good' },
  rejected: { zh: '被拒绝', en: 'Rejected', tone: 'bad' },
  unknown: { zh: '未应答', en: 'No answer', tone: 'warning' },
  expired: { zh: '已过期', en: 'Expired', tone: 'idle' },
  cancelled: { zh: '已撤回', en: 'Withdrawn', tone: 'idle' },
};
