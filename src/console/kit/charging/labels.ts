import { ACTIONS, type CommandAction, type CommandStatus } from '../../../contract/commands/commands';
import type { Language } from '../../../contract/kernel/text';
import type { OrderStatus, StartMethod } from '../../../contract/orders/orders';
import type { PileStatus, Protocol } from '../../../contract/piles/piles';
import type { Label, Labels } from '../display/StatusTag';

export const PILE_STATUS_LABELS: Labels<PileStatus> = {
  available: { zh: '空闲', en: 'Available', tone: 'good' },
  pluggedIn: { zh: '已插枪', en: 'Plugged in', tone: 'good' },
  charging: { zh: '充电中', en: 'Charging', tone: 'busy' },
  paused: { zh: '已暂停', en: 'Paused', tone: 'warning' },
  faulted: { zh: '故障', en: 'Faulted', tone: 'bad' },
  unavailable: { zh: '不可用', en: 'Unavailable', tone: 'warning' },
  offline: { zh: '离线', en: 'Offline', tone: 'idle' },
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

const STOP_REASONS = new Map<string, Label>([
  ['Local', { zh: '在桩上停止', en: 'Stopped at the pile' }],
  ['Remote', { zh: '远程停止', en: 'Stopped remotely' }],
  ['EVDisconnected', { zh: '拔枪', en: 'Car unplugged' }],
  ['EmergencyStop', { zh: '急停', en: 'Emergency stop' }],
  ['PowerLoss', { zh: '断电', en: 'Power loss' }],
  ['DeAuthorized', { zh: '卡无权充电', en: 'Card refused' }],
  ['BatteryFull', { zh: '已充满', en: 'Battery full' }],
  ['SOCLimitReached', { zh: '已充到设定电量', en: 'Battery at its set level' }],
  ['StoppedByEV', { zh: '车辆停止充电', en: 'Stopped by the car' }],
  ['EnergyLimitReached', { zh: '达到设定电量', en: 'Energy limit reached' }],
  ['AmountLimitReached', { zh: '达到设定金额', en: 'Amount limit reached' }],
  ['TimeLimitReached', { zh: '达到设定时长', en: 'Time limit reached' }],
  ['StartFailed', { zh: '启动失败', en: 'Start failed' }],
  ['Aborted', { zh: '异常中止', en: 'Aborted' }],
  ['Reboot', { zh: '充电桩重启', en: 'Pile restarted' }],
]);

/** A pile may give any word for why it stopped. The usual ones are translated. */
export function stopReasonIn(language: Language, reason: string): string {
  return reason.replace(/[^ ·]+/g, (word) => STOP_REASONS.get(word)?.[language] ?? word);
}
