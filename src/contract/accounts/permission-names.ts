import type { Permission } from '../kernel/access';
import type { Language, Text } from '../kernel/text';

type Parts<Name> = Name extends `${infer Action}:${infer Subject}` ? [Action, Subject] : never;

/** For the part of a permission after the colon. That of a `manage:` permission is its whole name. */
export const SUBJECT_NAMES: Record<Parts<Permission>[1], Text> = {
  system: { zh: '通用（示例页面）', en: 'General (sample pages)' },
  pile: { zh: '充电桩', en: 'Piles' },
  order: { zh: '订单', en: 'Orders' },
  tariff: { zh: '电价方案', en: 'Tariffs' },
  owner: { zh: '车主、车辆和卡', en: 'Owners, cars and cards' },
  alarm: { zh: '告警', en: 'Alarms' },
  workOrder: { zh: '工单', en: 'Work orders' },
  client: { zh: '车企', en: 'Clients' },
  firm: { zh: '安装商和电工', en: 'Firms and electricians' },
  stock: { zh: '设备库存', en: 'Stock' },
  firmPay: { zh: '安装商结算', en: "Firms' pay" },
  deadline: { zh: '修改工单期限', en: "Change a work order's deadline" },
  share: { zh: '邻里共享', en: 'Sharing' },
  supply: { zh: '供电容量', en: 'Supplies' },
  statement: { zh: '月度账单', en: 'Statements' },
  pileKey: { zh: '重置和轮换充电桩密钥', en: "Reset and rotate piles' keys" },
  pileConfig: { zh: '充电桩参数与诊断日志', en: 'Pile configuration and diagnostics' },
  firmware: { zh: '升级充电桩固件', en: 'Update firmware' },
  personalData: { zh: '查看完整的手机号和地址', en: 'Reveal phones and addresses' },
  erasure: { zh: '抹除车主的个人信息', en: "Erase an owner's identity" },
  ownerSignIn: { zh: '给车主发登录链接', en: 'Give owners sign-in links' },
  security: { zh: '安全策略与备份', en: 'Security policy and backups' },
  systemLog: { zh: '查看系统日志（审计）', en: 'Read the system log (audit)' },
  webhook: { zh: '管理 Webhook', en: 'Manage webhooks' },
  siteContact: { zh: '查看工单联系方式', en: "Reveal a work order's contact" },
};

export const VERB_NAMES: Record<Exclude<Parts<Permission>[0], 'manage'>, Text> = {
  read: { zh: '查看', en: 'View' },
  write: { zh: '添加和修改', en: 'Add and change' },
  delete: { zh: '删除', en: 'Delete' },
  review: { zh: '审核验收', en: 'Review' },
  cancel: { zh: '取消', en: 'Cancel' },
  correct: { zh: '更正和重新计价', en: 'Correct and reprice' },
};

export function partsOf(permission: Permission): Parts<Permission> {
  return permission.split(':') as Parts<Permission>;
}

export function permissionNameIn(language: Language, permission: Permission): string {
  const [verb, subject] = partsOf(permission);
  const name = SUBJECT_NAMES[subject][language];
  return verb === 'manage' ? name : `${name} · ${VERB_NAMES[verb][language]}`;
}
