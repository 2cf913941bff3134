import type { Text } from '../../../contract/kernel/text';
import type {
  AcceptanceCheck,
  Cover,
  Parking,
  PaymentMethod,
  ReviewItem,
  Stage,
  Supply,
} from '../../../contract/work-orders/work-steps';
import { STAGE_NAMES } from '../../../contract/work-orders/work-words';
import type { Labels } from '../../kit/display/StatusTag';
import { useSay } from '../../kit/text';

export const STAGE_LABELS: Labels<Stage> = {
  dispatch: { ...STAGE_NAMES.dispatch, tone: 'warning' },
  survey: { ...STAGE_NAMES.survey, tone: 'busy' },
  install: { ...STAGE_NAMES.install, tone: 'busy' },
  repair: { ...STAGE_NAMES.repair, tone: 'busy' },
  acceptance: { ...STAGE_NAMES.acceptance, tone: 'busy' },
  done: { ...STAGE_NAMES.done, tone: 'good' },
  cancelled: { ...STAGE_NAMES.cancelled, tone: 'idle' },
};

/** Each stage named by the work done in it, for the row of steps and for photos. */
export const STAGE_WORK: Labels<Stage> = {
  dispatch: { zh: '派单', en: 'Dispatch' },
  survey: { zh: '勘测', en: 'Survey' },
  install: { zh: '安装', en: 'Installation' },
  repair: { zh: '维修', en: 'Repair' },
  acceptance: { zh: '验收', en: 'Acceptance' },
  done: { zh: '完成', en: 'Done' },
  cancelled: STAGE_NAMES.cancelled,
};

export const PARKING_LABELS: Labels<Parking> = {
  underground: { zh: '地下车位', en: 'Underground' },
  outdoor: { zh: '地面车位', en: 'Outdoor' },
  garage: { zh: '独立车库', en: 'Private garage' },
  mechanical: { zh: '机械车位', en: 'Mechanical' },
};

export const SUPPLY_LABELS: Labels<Supply> = {
  newMeter: { zh: '新装电表', en: 'New meter' },
  propertyMeter: { zh: '物业电表', en: "Property's meter" },
  homeMeter: { zh: '家用电表', en: 'Home meter' },
};

export const PART_LABELS: Labels<Cover> = {
  device: { zh: '设备', en: 'The device' },
  works: { zh: '线路与施工', en: 'Cable and works' },
};

export const CHECK_LABELS: Labels<AcceptanceCheck> = {
  earth: { zh: '接地电阻', en: 'Earth resistance' },
  leakage: { zh: '漏电保护测试', en: 'Leakage test' },
  trial: { zh: '试充', en: 'Trial charge' },
};

export function useOptions(labels: Record<string, Text>): { value: string; label: string }[] {
  const say = useSay();
  return Object.entries(labels).map(([value, label]) => ({ value, label: say(label) }));
}

export function pathOf(workOrderId: number): string {
  return `/service/workOrders/${workOrderId}`;
}

export const REVIEW_ITEM_LABELS: Labels<ReviewItem> = {
  device: { zh: '设备编号', en: 'Device code' },
  cable: { zh: '线缆与线长', en: 'Cable and its length' },
  extras: { zh: '增项', en: 'Extras' },
  ...CHECK_LABELS,
  electrician: { zh: '施工电工', en: 'Electrician' },
  other: { zh: '其他', en: 'Other' },
};

export const METHOD_LABELS: Labels<PaymentMethod> = {
  wechat: { zh: '微信', en: 'WeChat' },
  alipay: { zh: '支付宝', en: 'Alipay' },
  cash: { zh: '现金', en: 'Cash' },
  transfer: { zh: '转账', en: 'Transfer' },
};
