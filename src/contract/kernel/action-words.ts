import type { Text } from './text';

type Words = Record<string, [zh: string, en: string]>;

/** By a path's first segment. */
const TOPICS: Words = {
  Index: ['当前账号', 'current account'],
  Login: ['登录', 'sign-in'],
  User: ['个人中心', 'personal centre'],
  alarm: ['告警', 'alarm'],
  alarmAssignee: ['告警处理人', 'alarm assignee'],
  alarmRule: ['告警规则', 'alarm rule'],
  apiKey: [' API 密钥', 'API key'],
  area: ['行政区划', 'region'],
  bulkJob: ['批量任务', 'bulk job'],
  car: ['车辆', 'car'],
  card: ['充电卡', 'card'],
  command: ['指令', 'command'],
  dashboard: ['数据看板', 'dashboard'],
  department: ['可选部门', 'department choice'],
  departmentManagement: ['部门', 'department'],
  description: ['示例说明', 'sample description'],
  expireToken: ['令牌过期演示', 'token expiry'],
  file: ['文件', 'file'],
  goods: ['物料', 'goods'],
  health: ['健康检查', 'health'],
  import: ['导入', 'import'],
  menuManagement: ['菜单', 'menu'],
  metrics: ['监控指标', 'metrics'],
  notice: ['消息', 'notices'],
  order: ['订单', 'order'],
  orderChange: ['订单更正记录', 'order correction'],
  overview: ['概览', 'overview'],
  owner: ['车主', 'owner'],
  pile: ['充电桩', 'pile'],
  pileMessage: ['充电桩报文', 'pile message'],
  pileSetting: ['充电桩参数', 'pile setting'],
  pileTimeline: ['充电桩履历', 'pile timeline'],
  pileTransfer: ['固件与诊断进度', 'firmware or diagnostics progress'],
  pileUpkeep: ['充电桩维护状态', 'pile upkeep'],
  publicKey: ['登录公钥', 'sign-in key'],
  refreshToken: ['刷新令牌', 'token refresh'],
  register: ['注册', 'registration'],
  remixIcon: ['图标', 'icon'],
  repricing: ['重新计价', 'repricing'],
  repricingItem: ['重新计价明细', 'repriced order'],
  roleManagement: ['角色', 'role'],
  router: ['路由', 'route'],
  saving: ['错峰节省', 'saving'],
  schedule: ['充电计划', 'schedule'],
  search: ['搜索', 'search'],
  share: ['邻里共享', 'share'],
  shareBalance: ['往来余额', 'sharing balance'],
  shareDebt: ['未结款项', 'open sharing amount'],
  shareLedger: ['共享账簿', 'sharing ledger'],
  shareOrder: ['共享订单', 'guest order'],
  sharePayment: ['共享收付款', 'share payment'],
  socialLogin: ['第三方登录', 'social sign-in'],
  statement: ['月度账单', 'statement'],
  systemLog: ['系统日志', 'system log'],
  table: ['示例表格', 'sample row'],
  tariff: ['电价方案', 'tariff'],
  tierUsage: ['阶梯用量', 'tier usage'],
  unknownPile: ['未登记桩', 'unknown pile'],
  unmatchedStop: ['未匹配记录', 'unmatched stop'],
  userManagement: ['用户', 'user'],
  webhook: [' Webhook', 'webhook'],
  webhookDelivery: [' Webhook 推送', 'webhook delivery'],
  workOrder: ['工单', 'work order'],
  workOrderAssignee: ['工单处理人', 'work order assignee'],
  workOrderRule: ['工单规则', 'work order rule'],
  workflow: ['示例流程', 'sample workflow'],
};

/** By a path's last segment. */
const VERBS: Words = {
  acknowledge: ['确认', 'Acknowledge'],
  assign: ['指派', 'Assign'],
  cancel: ['取消', 'Cancel'],
  clear: ['清空', 'Clear'],
  close: ['关闭', 'Close'],
  comment: ['备注', 'Comment on'],
  dismiss: ['忽略', 'Dismiss'],
  doAdd: ['添加', 'Add'],
  doDelete: ['删除', 'Delete'],
  doEdit: ['保存', 'Save'],
  doUpdate: ['修改', 'Change'],
  end: ['结束', 'End'],
  erase: ['抹除', 'Erase'],
  export: ['导出', 'Export'],
  getDetail: ['查看', 'View'],
  getList: ['查询', 'List'],
  import: ['导入', 'Import'],
  register: ['登记', 'Register'],
  previewImport: ['预览导入', 'Preview an import:'],
  restore: ['恢复默认', 'Restore'],
  retire: ['退役', 'Retire'],
  retry: ['重试', 'Retry'],
  settle: ['核定', 'Settle'],
  start: ['启动', 'Start'],
  startImport: ['导入', 'Import'],
  swap: ['更换', 'Swap'],
  test: ['测试', 'Test'],
  transfer: ['过户', 'Transfer'],
  upload: ['上传', 'Upload'],
};

/** Where a verb and a topic would not read well. */
const PATHS: Words = {
  '/Login/index': ['登录', 'Sign in'],
  '/Login/logout': ['退出登录', 'Sign out'],
  '/User/changePassword': ['修改密码', 'Change password'],
  '/User/clearAvatar': ['移除头像', 'Remove own picture'],
  '/User/editProfile': ['修改个人资料', 'Change own profile'],
  '/User/linkAccount': ['绑定第三方账号', 'Link an identity'],
  '/User/setAvatar': ['更换头像', 'Change own picture'],
  '/User/signOutDevices': ['退出其他设备', 'Sign out other devices'],
  '/User/unlinkAccount': ['解绑第三方账号', 'Unlink an identity'],
  '/import/takeKeys': ['领取导入生成的密钥', "Take an import's pile keys"],
  '/order/correct': ['更正订单', 'Correct an order'],
  '/order/previewCorrection': ['预览订单更正', "Preview an order's correction"],
  '/order/previewReprice': ['预览重新计价', 'Preview a repricing'],
  '/order/reprice': ['重新计价', 'Reprice orders'],
  '/owner/revealPhone': ['查看车主手机号', "Reveal an owner's phone"],
  '/pile/command': ['下发充电桩指令', 'Send a pile a command'],
  '/pile/changeTariff': ['批量更换电价方案', "Change many piles' tariff"],
  '/pile/previewTariffChange': ['预览批量更换电价方案', "Preview a change of many piles' tariff"],
  '/pile/previewRedateHandover': ['预览更正过户或退役时间', 'Preview another date for a transfer or retirement'],
  '/pile/previewRetirement': ['预览退役', 'Preview a retirement'],
  '/pile/previewTransfer': ['预览过户', 'Preview a transfer'],
  '/pile/previewUndoHandover': ['预览撤销过户或退役', 'Preview undoing a transfer or retirement'],
  '/pile/redateHandover': ['更正过户或退役时间', 'Correct the date of a transfer or retirement'],
  '/pile/undoHandover': ['撤销过户或退役', 'Undo a transfer or retirement'],
  '/pile/resetKey': ['重置充电桩密钥', "Reset a pile's key"],
  '/pile/revealAddress': ['查看安装地址', "Reveal a pile's address"],
  '/register': ['注册', 'Register'],
  '/register/sendCode': ['发送注册验证码', 'Send a registration code'],
  '/sharePayment/pay': ['登记邻居付款', "Record a guest's payment"],
  '/sharePayment/payBack': ['登记退回多付款', 'Record an overpayment as given back'],
  '/sharePayment/payOut': ['登记车主结算', 'Record a payout to an owner'],
  '/sharePayment/previewReversal': ['预览冲销', 'Preview a reversal'],
  '/sharePayment/reverse': ['冲销收付款', 'Reverse a payment'],
  '/sharePayment/refund': ['登记退款', 'Record a refund'],
  '/socialLogin': ['第三方登录', 'Sign in through the provider'],
  '/statement/close': ['月度关账', 'Close a month'],
  '/statement/getMonth': ['查看关账状态', "View a month's state"],
  '/tariff/cancelVersion': ['撤销电价版本', 'Cancel a tariff version'],
  '/tariff/getForPlace': ['查询地区的电价方案', "Look up a place's tariff"],
  '/tariff/tryCharge': ['试算电费', 'Try a tariff on a charge'],
  '/statement/getChecklist': ['查看关账前待处理事项', 'View what to settle before closing'],
  '/statement/getTotals': ['查看账单合计', "View the statements' totals"],
  '/tierUsage/previewOpening': ['预览期初用量', 'Preview an opening usage'],
  '/tierUsage/setOpening': ['设置期初用量', 'Set an opening usage'],
  '/userManagement/resetPassword': ['重置用户密码', "Reset a user's password"],
  '/workOrder/accept': ['登记验收', 'Record an acceptance'],
  '/workOrder/dispatch': ['派单', 'Dispatch a work order'],
  '/workOrder/editSite': ['修改工单信息', "Correct a work order's site"],
  '/workOrder/install': ['登记安装', 'Record an installation'],
  '/workOrder/openFromAlarm': ['由告警报修', 'Open a repair from an alarm'],
  '/workOrder/openInstallation': ['报装', 'Apply for an installation'],
  '/workOrder/openMove': ['申请移桩', 'Apply for a move'],
  '/workOrder/openRepair': ['报修', 'Open a repair'],
  '/workOrder/pause': ['暂停工单', 'Pause a work order'],
  '/workOrder/repair': ['登记维修', 'Finish a repair'],
  '/workOrder/resume': ['恢复工单', 'Resume a work order'],
  '/workOrder/survey': ['登记勘测', 'Record a survey'],
  '/workOrder/addPhoto': ['添加工单照片', 'Add a work order photo'],
  '/workOrder/removePhoto': ['删除工单照片', 'Remove a work order photo'],
  '/workOrder/reveal': ['查看工单联系方式', "Reveal a work order's contact"],
};

/** A name with no words of its own is spelled out, so that a new endpoint reads sensibly before it is listed here. */
function lookUp(words: Words, name: string): Text {
  const spelled = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).trim();
  const [zh, en] = (Object.hasOwn(words, name) && words[name]) || [` ${spelled} `, spelled];
  return { zh, en };
}

function tidy({ zh, en }: Text): Text {
  return { zh: zh.replace(/ +/g, ' ').trim(), en: (en.charAt(0).toUpperCase() + en.slice(1)).trim() };
}

export function describeTopic(topic: string): Text {
  return tidy(lookUp(TOPICS, topic));
}

/** What calling a path does, in plain words. For a `doEdit`, `created` tells adding from changing. */
export function describeAction(path: string, created?: boolean): Text {
  if (path in PATHS) return lookUp(PATHS, path);
  const [, first = '', ...rest] = path.split('/');
  const last = rest.at(-1) ?? '';
  const verb = lookUp(VERBS, last === 'doEdit' && created !== undefined ? (created ? 'doAdd' : 'doUpdate') : last);
  const topic = lookUp(TOPICS, first);
  return tidy({ zh: verb.zh + topic.zh, en: `${verb.en} ${topic.en}` });
}
