import type { Band } from '../../pricing/tariff';
import type { Text } from '../kernel/text';

export const BAND_NAMES: Record<Band, Text> = {
  sharp: { zh: '尖', en: 'Sharp' },
  peak: { zh: '峰', en: 'Peak' },
  flat: { zh: '平', en: 'Flat' },
  valley: { zh: '谷', en: 'Valley' },
  deepValley: { zh: '深谷', en: 'Deep valley' },
};
