import type { DeviceMove, DeviceState } from '../../../contract/stock/stock';
import type { Labels } from '../../kit/display/StatusTag';

export const STATE_LABELS: Labels<DeviceState> = {
  inStock: { zh: '在库', en: 'In stock', tone: 'good' },
  installed: { zh: '已安装', en: 'Installed', tone: 'idle' },
  faulty: { zh: '故障件', en: 'Faulty', tone: 'bad' },
  scrapped: { zh: '已报废', en: 'Scrapped', tone: 'idle' },
};

export const MOVE_LABELS: Labels<DeviceMove> = {
  receive: { zh: '入库', en: 'Received' },
  issue: { zh: '领用', en: 'Issued' },
  return: { zh: '退回', en: 'Returned' },
  install: { zh: '安装', en: 'Installed' },
  putBack: { zh: '未装成，回到库存', en: 'Back in stock, unused' },
  remove: { zh: '换机拆回', en: 'Removed in a swap' },
  inStock: { zh: '标为良品', en: 'Marked as good' },
  faulty: { zh: '标为故障件', en: 'Marked as faulty' },
  scrapped: { zh: '报废', en: 'Scrapped' },
};

export const HOLDER_LABELS: Labels = {
  false: { zh: '本公司持有', en: 'Held by us' },
  true: { zh: '安装商持有', en: 'Held by a firm' },
};
