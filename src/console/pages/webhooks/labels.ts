import type { DeliveryStatus, WebhookEvent, WebhookFormat } from '../../../contract/webhooks/webhooks';
import type { Labels } from '../../kit/display/StatusTag';

export const FORMAT_LABELS: Labels<WebhookFormat> = {
  dingtalk: { zh: '钉钉', en: 'DingTalk' },
  wecom: { zh: '企业微信', en: 'WeCom' },
  feishu: { zh: '飞书', en: 'Feishu' },
  plain: { zh: '通用 JSON', en: 'Plain JSON' },
};

export const EVENT_LABELS: Labels<WebhookEvent> = {
  'alarm.raised': { zh: '告警发生', en: 'Raised' },
  'alarm.cleared': { zh: '告警结束', en: 'Ended' },
  'workOrder.changed': { zh: '工单进展', en: 'Work order' },
  test: { zh: '测试', en: 'Test' },
};

export const DELIVERY_LABELS: Labels<DeliveryStatus> = {
  waiting: { zh: '等待发送', en: 'Waiting', tone: 'busy' },
  delivered: { zh: '已送达', en: 'Delivered', tone: 'good' },
  failed: { zh: '失败', en: 'Failed', tone: 'bad' },
};

export const SIGNED_LABELS: Labels = { true: { zh: '已签名', en: 'Signed' }, false: { zh: '无', en: 'None' } };

export const COVER_LABELS: Labels<'true' | 'false'> = {
  true: { zh: '严重告警', en: 'Critical alarms' },
  false: { zh: '全部告警', en: 'All alarms' },
};

export const ENABLED_LABELS: Labels = {
  true: { zh: '启用', en: 'Enabled', tone: 'good' },
  false: { zh: '停用', en: 'Off', tone: 'idle' },
};
