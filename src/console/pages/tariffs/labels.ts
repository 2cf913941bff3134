import type { TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Labels } from '../../kit/display/StatusTag';
import { BLANK } from '../../kit/format';

export const DEFAULT_LABELS: Labels<'true' | 'false'> = {
  true: { zh: '默认', en: 'Default', tone: 'good' },
  false: { zh: BLANK, en: BLANK },
};

export const VERSION_LABELS: Labels<TariffVersion['state']> = {
  scheduled: { zh: '待生效', en: 'Scheduled', tone: 'busy' },
  current: { zh: '生效中', en: 'In force', tone: 'good' },
  past: { zh: '已失效', en: 'Past', tone: 'idle' },
};

export const CORRECTED = { zh: '已更正', en: 'Corrected', tone: 'warning' } as const;
