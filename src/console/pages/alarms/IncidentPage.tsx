import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { listAlarms } from '../../../contract/alarms/alarms';
import { getIncident, type Incident } from '../../../contract/alarms/incidents';
import { Facts } from '../../kit/display/Facts';
import { HeadCard } from '../../kit/display/Page';
import { RecordPage } from '../../kit/display/RecordPage';
import { StatusTag } from '../../kit/display/StatusTag';
import { count, dateTime } from '../../kit/format';
import { useList } from '../../kit/list/use-list';
import { useTabTitle } from '../../kit/tab';
import { AlarmTable } from './AlarmTable';
import { INCIDENT_LABELS } from './labels';
import { useText } from './text';

function IncidentView({ incident }: { incident: Incident }): ReactNode {
  const t = useText();
  const { id, endedAt } = incident;
  useTabTitle({ zh: `集中故障 ${id}`, en: `Incident ${id}` });
  return (
    <>
      <HeadCard title={incident.title} tags={<StatusTag label={INCIDENT_LABELS[`${incident.open}`]} />}>
        <Facts
          items={[
            [t('pilesHit'), count(incident.piles)],
            [t('stillOpen'), count(incident.openAlarms)],
            [t('startedAt'), dateTime(incident.startedAt)],
            endedAt !== null && [t('endedAt'), dateTime(endedAt)],
          ]}
        />
      </HeadCard>
      {incident.open && <Alert type="info" showIcon title={t('advice')} description={incident.advice} />}
      <AlarmTable list={useList(listAlarms, { incidentId: id })} />
    </>
  );
}

export default function IncidentPage(): ReactNode {
  return <RecordPage endpoint={getIncident}>{(incident) => <IncidentView incident={incident} />}</RecordPage>;
}
