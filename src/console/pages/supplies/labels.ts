import type { Control, SupplyPile } from '../../../contract/supplies/supplies';
import type { Labels } from '../../kit/display/StatusTag';
export const SAFETY_LABELS: Labels<'true' | 'false'> = {
  true: { zh: '不会过载', en: 'Within its limit', tone: 'good' },
  false: { zh: '可能过载', en: 'Could overload', tone: 'bad' },
};

export const STATE_LABELS: Labels<SupplyPile['state']> = {
  charging: { zh: '充电中', en: 'Charging', tone: 'busy' },
  slowed: { zh: '容量不足，降速充电', en: 'Slowed: little room', tone: 'busy' },
  queued: { zh: '容量不足，排队中', en: 'Queued: no room', tone: 'warning' },
  held: { zh: '等待自己的充电计划', en: 'Waits for its schedule', tone: 'idle' },
  resting: { zh: '车辆不取电', en: 'Car takes nothing', tone: 'idle' },
  idle: { zh: '没有车', en: 'No car', tone: 'idle' },
};

export const CONTROL_LABELS: Labels<Control> = {
  full: { zh: '正常', en: 'Obeys', tone: 'good' },
  pending: { zh: '等待桩确认', en: 'Not confirmed yet', tone: 'warning' },
  offline: { zh: '离线，保留其份额', en: 'Offline: keeps its share', tone: 'warning' },
  fallbackOnly: { zh: '只接受保底限值', en: 'Takes only the fallback', tone: 'warning' },
  none: { zh: '无法限流', en: 'Cannot be limited', tone: 'bad' },
  unruly: { zh: '不遵守限值', en: 'Ignores its limit', tone: 'bad' },
  clockWrong: { zh: '时钟不准', en: 'Its clock is wrong', tone: 'bad' },
};
