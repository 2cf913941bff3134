import type { ReactNode } from 'react';
import { listAlarms } from '../../../contract/alarms/alarms';
import { PageLink } from '../../kit/display/PageLink';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { CAUSE_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels';
import { useText } from './text';

/** Every alarm that one pile, or one owner's piles, have had. */
export function AlarmsOf({ of }: { of: { pileId: number } | { ownerId: number } }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('alarms')}
      list={useEmbeddedList(listAlarms, of)}
      columns={[
        {
          field: 'cause',
          title: t('alarm'),
          labels: CAUSE_LABELS,
          render: ({ id, title }) => <PageLink to={`/operations/alarms/${id}`}>{title}</PageLink>,
        },
        ...('ownerId' in of ? [{ field: 'pileCode' as const, title: t('pile') }] : []),
        { field: 'status', title: t('status'), labels: STATUS_LABELS },
        { field: 'severity', title: t('severity'), labels: SEVERITY_LABELS },
        { field: 'count', title: t('count'), format: count },
        { field: 'raisedAt', title: t('raisedAt'), format: dateMinute },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute },
        { field: 'assigneeName', title: t('assignee') },
      ]}
      empty={t('noAlarms')}
    />
  );
}
