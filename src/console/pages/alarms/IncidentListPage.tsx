import type { ReactNode } from 'react';
import { listIncidents } from '../../../contract/alarms/incidents';
import { PageLink } from '../../kit/display/PageLink';
import { count, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { INCIDENT_LABELS } from './labels';
import { useText } from './text';

export default function IncidentListPage(): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('incidents')}
      list={useList(listIncidents)}
      columns={[
        {
          field: 'title',
          title: t('incident'),
          width: 340,
          render: ({ id, title }) => <PageLink to={`/operations/incidents/${id}`}>{title}</PageLink>,
        },
        { field: 'open', title: t('status'), labels: INCIDENT_LABELS, filter: 'select' },
        { field: 'piles', title: t('pilesHit'), format: count },
        { field: 'openAlarms', title: t('stillOpen'), format: count },
        { field: 'startedAt', title: t('startedAt'), format: dateMinute },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute },
      ]}
      empty={t('noIncidents')}
    />
  );
}
