import { Alert, Descriptions } from 'antd';
import type { ReactNode } from 'react';
import { getPileAccess } from '../../../../contract/connections/connections';
import { Periods } from '../../../../contract/tariffs/rates';
import { type Misfit, misfitsOf } from '../../../../pricing/four-bands';
import type { Rates } from '../../../../pricing/tariff';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { Copyable } from '../../../kit/display/Copyable';
import { useText } from './text';

export function TariffMisfits({ misfits }: { misfits: Misfit[] }): ReactNode {
  const t = useText();
  if (!misfits.length) return null;
  const description = [...misfits, 'misfitHelp' as const].map((words) => <div key={words}>{t(words)}</div>);
  return <Alert type="info" showIcon title={t('misfit')} description={description} />;
}

/** For a tariff that is being typed. It says nothing on a server that takes no YKC piles. */
export function DraftMisfits({ rates }: { rates: Rates }): ReactNode {
  const enabled = useCan()(getPileAccess);
  const takesYkc = useApi(getPileAccess, undefined, { enabled }).data?.protocols.includes('ykc');
  const days = [rates.periods, ...rates.seasons.map(({ periods }) => periods)];
  const isReadable = days.every((periods) => Periods.safeParse(periods).success);
  return takesYkc && isReadable ? <TariffMisfits misfits={misfitsOf(rates)} /> : null;
}

/** What to type into a YKC pile. */
export function YkcAccess({ code, ykc }: { code: string; ykc: { host: string; port: number } | null }): ReactNode {
  const t = useText();
  if (!ykc) return <Alert type="warning" showIcon title={t('ykcOff')} />;
  return (
    <>
      <span>{t('ykcIntro')}</span>
      <Descriptions
        bordered
        size="small"
        column={1}
        items={[
          { label: t('host'), children: <Copyable>{ykc.host}</Copyable> },
          { label: t('port'), children: <Copyable>{String(ykc.port)}</Copyable> },
          { label: t('pile'), children: <Copyable>{code}</Copyable> },
        ]}
      />
      <Alert type="warning" showIcon title={t('ykcRisk')} />
    </>
  );
}
