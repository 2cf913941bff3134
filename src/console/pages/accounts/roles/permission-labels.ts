import type { Permission } from '../../../../contract/kernel/access';
import type { Text } from '../../../../contract/kernel/text';

type Parts<Name> = Name extends `${infer Action}:${infer Subject}` ? [Action, Subject] : never;

/**
 * Labels for the part of a permission after the colon.
 * A `manage:` permission has no parent in the tree, so its label is complete.
 */
export const SUBJECT_LABELS: Record<Parts<Permission>[1], Text> = {
  system: { zh: '通用（示例页面）', en: 'General (sample pages)' },
  pile: { zh: '充电桩', en: 'Piles' },
  order: { zh: '订单', en: 'Orders' },
  tariff: { zh: '电价方案', en: 'Tariffs' },
  owner: { zh: '车主、车辆和卡', en: 'Owners, cars and cards' },
  alarm: { zh: '告警', en: 'Alarms' },
  workOrder: { zh: '工单', en: 'Work orders' },
  share: { zh: '邻里共享', en: 'Sharing' },
  statement: { zh: '月度账单', en: 'Statements' },
  pileKey: { zh: '重置和轮换充电桩密钥', en: "Reset and rotate piles' keys" },
  pileConfig: { zh: '充电桩参数与诊断日志', en: 'Pile configuration and diagnostics' },
  firmware: { zh: '升级充电桩固件', en: 'Update firmware' },
  personalData: { zh: '查看和抹除个人信息', en: 'Reveal and erase personal data' },
  webhook: { zh: '管理 Webhook', en: 'Manage webhooks' },
  siteContact: { zh: '查看工单联系方式', en: "Reveal a work order's contact" },
};

export function partsOf(permission: Permission): Parts<Permission> {
  return permission.split(':') as Parts<Permission>;
}
