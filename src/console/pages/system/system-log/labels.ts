import type { Language } from '../../../../contract/kernel/text';
import type { LogEntry, LogResult, LogType } from '../../../../contract/system/system-log';
import { COMMAND_ACTION_LABELS, COMMAND_STATUS_LABELS } from '../../../kit/charging/labels';
import type { Labels } from '../../../kit/display/StatusTag';
import { dateTime } from '../../../kit/format';

export const TYPES: Labels<LogType> = {
  operation: { zh: '操作日志', en: 'Operation log' },
  database: { zh: '数据库日志', en: 'Database log' },
  system: { zh: '系统日志', en: 'System log' },
};

export const RESULTS: Labels<LogResult> = {
  success: { zh: '成功', en: 'Done', tone: 'good' },
  refused: { zh: '被拒绝', en: 'Refused', tone: 'warning' },
  loginSuccess: { zh: '登录成功', en: 'Login success', tone: 'good' },
  loginFailure: { zh: '登录失败', en: 'Login failure', tone: 'warning' },
  interfaceException: { zh: '接口异常', en: 'Interface exception', tone: 'bad' },
  dosAttack: { zh: '已限流（dos攻击）', en: 'Throttled (DoS attack)', tone: 'bad' },
};

/** The commonest stored names. Any other is shown as it is stored. */
const FIELDS: Labels = {
  action: { zh: '指令', en: 'Command' },
  address: { zh: '地址', en: 'Address' },
  amountFen: { zh: '金额（分）', en: 'Amount (fen)' },
  badge: { zh: '徽标', en: 'Badge' },
  code: { zh: '编号', en: 'Code' },
  commandId: { zh: '指令编号', en: 'Command number' },
  connector: { zh: '枪号', en: 'Connector' },
  count: { zh: '数量', en: 'Count' },
  departmentId: { zh: '部门编号', en: 'Department id' },
  description: { zh: '说明', en: 'Description' },
  disabled: { zh: '停用', en: 'Disabled' },
  displayName: { zh: '姓名', en: 'Name' },
  effectiveOn: { zh: '生效日期', en: 'Begins on' },
  email: { zh: '邮箱', en: 'Email' },
  ending: { zh: '密钥尾号', en: 'Key ending' },
  energyWh: { zh: '电量（Wh）', en: 'Energy (Wh)' },
  filters: { zh: '筛选条件', en: 'Filters' },
  guard: { zh: '访问规则', en: 'Guard' },
  hidden: { zh: '隐藏', en: 'Hidden' },
  hiddenRoutes: { zh: '不显示的菜单', en: 'Pages left out' },
  icon: { zh: '图标', en: 'Icon' },
  installedOn: { zh: '安装日期', en: 'Installed on' },
  keyHash: { zh: '密钥', en: 'Key' },
  limitedToDepartment: { zh: '限定部门', en: 'Limited by department' },
  name: { zh: '名称', en: 'Name' },
  note: { zh: '备注', en: 'Note' },
  order: { zh: '排序', en: 'Order' },
  orderId: { zh: '订单号', en: 'Order number' },
  outcome: { zh: '充电桩应答', en: "The pile's answer" },
  ownerId: { zh: '车主编号', en: 'Owner id' },
  parentId: { zh: '上级', en: 'Parent' },
  passwordHash: { zh: '密码', en: 'Password' },
  path: { zh: '路径', en: 'Path' },
  permissions: { zh: '权限', en: 'Permissions' },
  phone: { zh: '手机号', en: 'Phone' },
  position: { zh: '排序', en: 'Order' },
  protocol: { zh: '协议', en: 'Protocol' },
  ratedW: { zh: '额定功率（W）', en: 'Rated power (W)' },
  rates: { zh: '电价', en: 'Rates' },
  regionCode: { zh: '地区', en: 'Region' },
  regionCodes: { zh: '适用地区', en: 'Regions' },
  removed: { zh: '移除', en: 'Removed' },
  roleId: { zh: '角色编号', en: 'Role id' },
  roles: { zh: '角色', en: 'Roles' },
  rows: { zh: '行数', en: 'Rows' },
  size: { zh: '字节数', en: 'Bytes' },
  tag: { zh: '卡号', en: 'Card' },
  tariff: { zh: '电价方案', en: 'Tariff' },
  tariffId: { zh: '电价方案编号', en: 'Tariff id' },
  title: { zh: '标题', en: 'Title' },
  titleEn: { zh: '英文标题', en: 'English title' },
  type: { zh: '类型', en: 'Type' },
  userId: { zh: '用户编号', en: 'User id' },
  username: { zh: '用户名', en: 'User name' },
  validUntil: { zh: '有效期至', en: 'Valid until' },
};

const YES = { zh: '是', en: 'Yes' };
const NO = { zh: '否', en: 'No' };
const VALUES: Record<string, Labels> = {
  action: COMMAND_ACTION_LABELS,
  outcome: COMMAND_STATUS_LABELS,
  disabled: { 0: NO, 1: YES },
  limitedToDepartment: { 0: NO, 1: YES },
};

export function fieldName(field: string, language: Language): string {
  return FIELDS[field]?.[language] ?? field;
}

export function fieldValue(field: string, value: string | null, language: Language): string | null {
  if (value === null) return null;
  if (field.endsWith('AtMs') && /^\d{13}$/.test(value)) return dateTime(Number(value));
  return VALUES[field]?.[value]?.[language] ?? value;
}

/** A log entry's reason, changes and facts, as one text. */
export function detailsOf({ reason, changes, facts }: LogEntry, language: Language): string {
  const parts = [...Object.entries(facts).map(([field, value]) => ({ field, from: null, to: value })), ...changes].map(
    ({ field, from, to }) => {
      const [before, after] = [fieldValue(field, from, language), fieldValue(field, to, language) ?? '—'];
      return `${fieldName(field, language)}: ${before === null ? after : `${before} → ${after}`}`;
    },
  );
  return [reason, ...parts].filter(Boolean).join('; ');
}
