import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { type Alarm, acknowledgeAlarms, getAlarm } from '../../../contract/alarms/alarms';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { useAction } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Facts } from '../../kit/display/Facts';
import { HeadCard } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { RecordLink } from '../../kit/display/RecordLink';
import { RecordPage } from '../../kit/display/RecordPage';
import { StatusTag } from '../../kit/display/StatusTag';
import { count, dateTime } from '../../kit/format';
import { useTabTitle } from '../../kit/tab';
import { RepairButton } from '../work-orders/RepairButton';
import { AlarmHistory } from './AlarmHistory';
import { AlarmStatus } from './AlarmStatus';
import { AssignDialog, CloseDialog, SnoozeDialog } from './dialogs';
import { SEVERITY_LABELS } from './labels';
import { useText } from './text';

type AlarmDetail = OutputOf<typeof getAlarm>;

function Handling({ alarm }: { alarm: Alarm }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const acknowledge = useAction(acknowledgeAlarms);
  return (
    <Can need={acknowledgeAlarms}>
      {alarm.status === 'unacknowledged' && (
        <Button type="primary" loading={acknowledge.isPending} onClick={() => acknowledge.mutate({ ids: [alarm.id] })}>
          {t('acknowledge')}
        </Button>
      )}
      <Button onClick={() => dialog.show(<AssignDialog alarms={[alarm]} />)}>{t('assign')}</Button>
      {alarm.endedAt === null && (
        <>
          <Button onClick={() => dialog.show(<SnoozeDialog alarms={[alarm]} />)}>{t('snooze')}</Button>
          <Button onClick={() => dialog.show(<CloseDialog alarms={[alarm]} />)}>{t('close')}</Button>
        </>
      )}
      {dialog.element}
    </Can>
  );
}

function AlarmFacts({ alarm }: { alarm: AlarmDetail }): ReactNode {
  const t = useText();
  const isFault = alarm.kind === 'fault';
  const places = alarm.connectors.map((number) => (number ? t('connector', { number }) : t('wholePile')));
  const link = (to: 'pile' | 'owner' | 'order', id: number | null, name: ReactNode): ReactNode => (
    <RecordLink to={to} id={id}>
      {name}
    </RecordLink>
  );
  return (
    <Facts
      items={[
        [t('pile'), link('pile', alarm.pileId, alarm.pileCode)],
        [t('owner'), link('owner', alarm.ownerId, alarm.ownerName)],
        [t('model'), alarm.model],
        alarm.incidentId !== null && [
          t('incident'),
          <PageLink key="incident" to={`/operations/incidents/${alarm.incidentId}`}>
            #{alarm.incidentId}
          </PageLink>,
        ],
        isFault && [t('connectors'), places.join(', ')],
        isFault && [t('code'), alarm.detail],
        alarm.orderId !== null && [t('order'), link('order', alarm.orderId, `#${alarm.orderId}`)],
        [t('count'), count(alarm.count)],
        alarm.relapses > 0 && [t('relapses'), count(alarm.relapses)],
        [t('raisedAt'), dateTime(alarm.raisedAt)],
        [t('lastAt'), dateTime(alarm.lastAt)],
        [t('assignee'), alarm.assigneeName],
      ]}
    />
  );
}

function AlarmView({ alarm }: { alarm: AlarmDetail }): ReactNode {
  const t = useText();
  useTabTitle({ zh: `告警 ${alarm.id}`, en: `Alarm ${alarm.id}` });
  const tags = (
    <>
      <AlarmStatus alarm={alarm} />
      <StatusTag label={SEVERITY_LABELS[alarm.severity]} />
    </>
  );
  const actions = (
    <>
      <Handling alarm={alarm} />
      <RepairButton alarmId={alarm.id} />
    </>
  );
  return (
    <>
      <HeadCard title={alarm.title} tags={tags} actions={actions}>
        <AlarmFacts alarm={alarm} />
      </HeadCard>
      {alarm.endedAt === null && <Alert type="info" showIcon title={t('advice')} description={alarm.advice} />}
      <AlarmHistory alarm={alarm} />
    </>
  );
}

export default function AlarmDetailPage(): ReactNode {
  return <RecordPage endpoint={getAlarm}>{(alarm) => <AlarmView alarm={alarm} />}</RecordPage>;
}
