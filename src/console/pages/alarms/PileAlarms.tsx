import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { listAlarms } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { PageLink } from '../../kit/display/PageLink';
import { useSay } from '../../kit/text';
import { useText } from './text';

/** A pile's open alarms, for the top of its page. */
export function PileAlarms({ pileId }: { pileId: number }): ReactNode {
  const t = useText();
  const say = useSay();
  const enabled = useCan()(listAlarms);
  return useApi(listAlarms, { pileId, status: 'open' }, { enabled }).data?.list.map(
    ({ id, title, severity, cause, count }) => (
      <Alert
        key={id}
        showIcon
        type={severity === 'critical' ? 'error' : 'warning'}
        title={count > 1 ? `${title} · ${t('reported', { count })}` : title}
        description={say(ALARM_CAUSES[cause].advice)}
        action={<PageLink to={`/operations/alarms/${id}`}>{t('open')}</PageLink>}
      />
    ),
  );
}
