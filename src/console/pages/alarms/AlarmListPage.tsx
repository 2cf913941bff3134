import { Button, Checkbox } from 'antd';
import type { ReactNode } from 'react';
import {
  type Alarm,
  acknowledgeAlarms,
  assignAlarms,
  closeAlarms,
  countAlarms,
  editAlarmRules,
  getAlarmRules,
  listAlarms,
} from '../../../contract/alarms/alarms';
import { useAction, useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { PageLink } from '../../kit/display/PageLink';
import { RelativeTime } from '../../kit/display/RelativeTime';
import { count, dateMinute, dateTime } from '../../kit/format';
import type { Filter } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { usePlaceFilters } from '../../kit/list/party-columns';
import { useList } from '../../kit/list/use-list';
import { AssignDialog, AssigneePicker, CloseDialog, RulesDialog } from './dialogs';
import { CAUSE_LABELS, KIND_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels';
import { useText } from './text';

const STATUS_CHOICES = { open: { zh: '未结束', en: 'Open' }, ...STATUS_LABELS };

const isOpen = ({ endedAt }: Alarm): boolean => endedAt === null;
const isNew = ({ status }: Alarm): boolean => status === 'unacknowledged';

function RulesButton(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const rules = useApi(getAlarmRules).data;
  return (
    <>
      <Button disabled={!rules} onClick={() => rules && dialog.show(<RulesDialog rules={rules} />)}>
        {t('rules')}
      </Button>
      {dialog.element}
    </>
  );
}

const MineFilter: Filter['Control'] = ({ value, onChange, placeholder }) => (
  <Checkbox
    style={{ alignItems: 'center' }}
    checked={value === 'true'}
    onChange={({ target }) => onChange?.(target.checked || undefined)}
  >
    {placeholder}
  </Checkbox>
);

export default function AlarmListPage(): ReactNode {
  const t = useText();
  const counts = useApi(countAlarms).data;
  const { mutate } = useAction(acknowledgeAlarms);
  const acknowledge = (alarms: Alarm[]): void => mutate({ ids: alarms.map(({ id }) => id) });

  return (
    <DataTable
      title={t('alarms')}
      list={useList(listAlarms)}
      summary={counts && t('counts', counts)}
      columns={[
        {
          field: 'cause',
          title: t('alarm'),
          labels: CAUSE_LABELS,
          filter: 'select',
          render: ({ id, title }) => <PageLink to={`/operations/alarms/${id}`}>{title}</PageLink>,
        },
        { field: 'status', title: t('status'), labels: STATUS_LABELS, filter: { labels: STATUS_CHOICES } },
        { field: 'severity', title: t('severity'), labels: SEVERITY_LABELS, filter: 'select' },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS, filter: 'select', hidden: true },
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        { field: 'ownerName', title: t('owner'), width: 160, hidden: true, link: ({ ownerId }) => ['owner', ownerId] },
        { field: 'model', title: t('model'), filter: { title: t('exactModel') }, width: 160 },
        { field: 'detail', title: t('code'), width: 240, hidden: true },
        { field: 'count', title: t('count'), format: count },
        {
          field: 'raisedAt',
          title: t('raisedAt'),
          format: dateTime,
          filter: { name: 'from', untilName: 'to' },
          render: ({ raisedAt }) => <RelativeTime at={raisedAt} />,
        },
        { field: 'lastAt', title: t('lastAt'), format: dateMinute, hidden: true },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute, hidden: true },
        { field: 'assigneeName', title: t('assignee'), filter: { name: 'assigneeId', Control: AssigneePicker } },
      ]}
      filters={[...usePlaceFilters(), { name: 'mine', title: t('onlyMine'), Control: MineFilter }]}
      toolbar={
        <Can need={editAlarmRules}>
          <RulesButton />
        </Can>
      }
      actions={[
        { label: t('acknowledge'), need: acknowledgeAlarms, when: isNew, onClick: (alarm) => acknowledge([alarm]) },
        { label: t('assign'), need: assignAlarms, when: isOpen, dialog: (alarm) => <AssignDialog alarms={[alarm]} /> },
      ]}
      bulkActions={[
        {
          label: t('acknowledge'),
          need: acknowledgeAlarms,
          when: (alarms) => alarms.some(isNew),
          onClick: acknowledge,
        },
        { label: t('assign'), need: assignAlarms, dialog: (alarms) => <AssignDialog alarms={alarms} /> },
        {
          label: t('close'),
          need: closeAlarms,
          when: (alarms) => alarms.some(isOpen),
          dialog: (alarms) => <CloseDialog alarms={alarms} />,
        },
      ]}
      empty={t('noAlarms')}
    />
  );
}
