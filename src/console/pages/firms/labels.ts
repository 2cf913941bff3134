import type { Electrician } from '../../../contract/firms/electricians';
import type { Labels } from '../../kit/display/StatusTag';

export const TAKING_LABELS: Labels<'true' | 'false'> = {
  true: { zh: '接单中', en: 'Taking work', tone: 'good' },
  false: { zh: '暂停接单', en: 'Takes no work', tone: 'idle' },
};

export const STANDING_LABELS: Labels<Electrician['standing']> = {
  valid: { zh: '有效', en: 'Valid', tone: 'good' },
  expiring: { zh: '即将到期', en: 'Expiring', tone: 'warning' },
  expired: { zh: '已过期', en: 'Expired', tone: 'bad' },
};
