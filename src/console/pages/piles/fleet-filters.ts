import type { Text } from '../../../contract/kernel/text';
import { EXPIRING_WITHIN_DAYS, FAULTED_WITHIN_DAYS } from '../../../contract/piles/piles';
import type { Filter } from '../../kit/list/columns';
import { useFirmFilter } from '../../kit/list/party-columns';
import type { Params } from '../../kit/list/use-list';
import { useSay } from '../../kit/text';
import { useText } from './text';

const DAYS_OFFLINE = [1, 3, 7, 30];

const EXPIRING = {
  sim: { zh: 'SIM 卡', en: 'SIM card' },
  meter: { zh: '电表检定', en: 'Meter verification' },
};
const CONNECTED = {
  true: { zh: '从未连接', en: 'Never connected' },
  false: { zh: '连接过', en: 'Has connected' },
};
const LACKS: Record<string, Text> = {
  model: { zh: '型号', en: 'model' },
  firmware: { zh: '固件', en: 'firmware' },
  client: { zh: '车企', en: 'client' },
  firm: { zh: '安装商', en: 'firm' },
  city: { zh: '城市', en: 'city' },
};

/** The pile list's filters that belong to no column. */
export function useFleetFilters({ offlineDays, offlineUnderDays, lacks, faultedLately }: Params): Filter[] {
  const t = useText();
  const say = useSay();
  const days = new Set([...DAYS_OFFLINE, Number(offlineDays ?? 1)]);
  const atLeast = [...days].map((least) => [least, { zh: `离线 ${least} 天以上`, en: `Offline ${least}+ days` }]);
  return [
    { name: 'offlineDays', title: t('daysOffline'), labels: Object.fromEntries(atLeast) },
    ...useFirmFilter().map((filter) => ({ ...filter, rare: true })),
    { name: 'neverConnected', title: t('everConnected'), labels: CONNECTED, rare: true },
    { name: 'expiring', title: t('expiring', { days: EXPIRING_WITHIN_DAYS }), labels: EXPIRING, rare: true },
    { name: 'offlineUnderDays', title: t('daysOffline'), linked: `< ${offlineUnderDays}` },
    { name: 'lacks', title: t('lacks'), linked: say(LACKS[lacks ?? ''] ?? { zh: '', en: '' }) },
    {
      name: 'faultedLately',
      title: t('faultedLately', { days: FAULTED_WITHIN_DAYS }),
      linked: t(faultedLately === 'true' ? 'yes' : 'no'),
    },
  ];
}
