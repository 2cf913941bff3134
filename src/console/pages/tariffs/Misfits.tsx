import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { getPileAccess } from '../../../contract/connections/connections';
import { Periods } from '../../../contract/tariffs/rates';
import { type Misfit, misfitsOf } from '../../../pricing/four-bands';
import type { Rates } from '../../../pricing/tariff';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { useText } from './text';

export function TariffMisfits({ misfits }: { misfits: Misfit[] }): ReactNode {
  const t = useText();
  if (!misfits.length) return null;
  const description = [...misfits, 'misfitHelp' as const].map((words) => <div key={words}>{t(words)}</div>);
  return <Alert type="info" showIcon title={t('misfit')} description={description} />;
}

/**
 * Warns where the tariff in the editor would not fit a YKC pile.
 * It shows nothing on a server that takes no YKC piles.
 */
export function DraftMisfits({ rates }: { rates: Rates }): ReactNode {
  const enabled = useCan()(getPileAccess);
  const takesYkc = useApi(getPileAccess, undefined, { enabled }).data?.protocols.includes('ykc');
  const days = [rates.periods, ...rates.seasons.map(({ periods }) => periods)];
  const isReadable = days.every((periods) => Periods.safeParse(periods).success);
  return takesYkc && isReadable ? <TariffMisfits misfits={misfitsOf(rates)} /> : null;
}
