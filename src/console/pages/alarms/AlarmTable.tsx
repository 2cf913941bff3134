import { Button, Checkbox, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import {
  type Alarm,
  acknowledgeAlarms,
  assignAlarms,
  closeAlarms,
  type listAlarms,
  snoozeAlarms,
} from '../../../contract/alarms/alarms';
import { useAction } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { useDialog } from '../../kit/dialog/use-dialog';
import { PageLink } from '../../kit/display/PageLink';
import { RelativeTime } from '../../kit/display/RelativeTime';
import { count, dateMinute, dateTime } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import type { Filter } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { usePlaceFilters } from '../../kit/list/party-columns';
import type { List } from '../../kit/list/use-list';
import { AlarmStatus } from './AlarmStatus';
import { AcknowledgeDialog, AssignDialog, AssigneePicker, CloseDialog, SnoozeDialog } from './dialogs';
import { CAUSE_LABELS, KIND_LABELS, SEVERITY_LABELS, STATUS_LABELS } from './labels';
import { useText } from './text';

const STATUS_CHOICES = { open: { zh: '未结束', en: 'Open' }, ...STATUS_LABELS };

const SNOOZE_CHOICES = { true: { zh: '暂缓中', en: 'Snoozed' }, false: { zh: '未暂缓', en: 'Not snoozed' } };
const isOpen = ({ endedAt }: Alarm): boolean => endedAt === null;
const isNew = ({ status }: Alarm): boolean => status === 'unacknowledged';

const MineFilter: Filter['Control'] = ({ value, onChange, placeholder }) => (
  <Checkbox
    style={{ alignItems: 'center' }}
    checked={value === 'true'}
    onChange={({ target }) => onChange?.(target.checked || undefined)}
  >
    {placeholder}
  </Checkbox>
);

const ON_ALL = { acknowledge: AcknowledgeDialog, assign: AssignDialog, snooze: SnoozeDialog, close: CloseDialog };

/** Acts on every open alarm that the list's filters let through, on all of its pages. */
function AllMatching({ list: { input, total, filters, query } }: { list: List<typeof listAlarms> }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const { pageNo: _no, pageSize: _size, sortBy: _by, sortOrder: _order, ...filter } = input;
  const items = Object.entries(ON_ALL).map(([key, Handling]) => ({
    key,
    label: t(key as keyof typeof ON_ALL),
    onClick: () => dialog.show(<Handling filter={filter} />),
  }));
  const hasNoneOpen = !total || filters.status === 'cleared' || filters.status === 'closed';
  return (
    <Can need={acknowledgeAlarms}>
      <Dropdown trigger={['click']} disabled={hasNoneOpen || query.isPlaceholderData} menu={{ items }}>
        <Button icon={<Icon name="stack-line" />}>{t('allMatching')}</Button>
      </Dropdown>
      {dialog.element}
    </Can>
  );
}

interface AlarmTableProps {
  list: List<typeof listAlarms>;
  summary?: ReactNode;
  toolbar?: ReactNode;
}

export function AlarmTable({ list, summary, toolbar }: AlarmTableProps): ReactNode {
  const t = useText();
  const { mutate } = useAction(acknowledgeAlarms);
  const acknowledge = (alarms: Alarm[]): void => mutate({ ids: alarms.map(({ id }) => id) });

  return (
    <DataTable
      title={t('alarms')}
      list={list}
      summary={summary}
      columns={[
        {
          field: 'cause',
          title: t('alarm'),
          labels: CAUSE_LABELS,
          filter: 'select',
          render: ({ id, title }) => <PageLink to={`/operations/alarms/${id}`}>{title}</PageLink>,
        },
        {
          field: 'status',
          title: t('status'),
          labels: STATUS_LABELS,
          filter: { labels: STATUS_CHOICES },
          render: (alarm) => <AlarmStatus alarm={alarm} />,
        },
        { field: 'severity', title: t('severity'), labels: SEVERITY_LABELS, filter: 'select' },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS, filter: { rare: true }, hidden: true },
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
      filters={[
        ...usePlaceFilters(),
        { name: 'snoozed', title: t('snooze'), labels: SNOOZE_CHOICES, rare: true },
        { name: 'inIncident', title: t('underIncident'), linked: t(list.filters.inIncident === 'true' ? 'yes' : 'no') },
        { name: 'mine', title: t('onlyMine'), Control: MineFilter },
      ]}
      toolbar={
        <>
          {toolbar}
          {!list.selected.length && <AllMatching list={list} />}
        </>
      }
      actions={[
        { label: t('acknowledge'), need: acknowledgeAlarms, when: isNew, onClick: (alarm) => acknowledge([alarm]) },
        { label: t('assign'), need: assignAlarms, when: isOpen, dialog: (alarm) => <AssignDialog alarms={[alarm]} /> },
        { label: t('snooze'), need: snoozeAlarms, when: isOpen, dialog: (alarm) => <SnoozeDialog alarms={[alarm]} /> },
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
          label: t('snooze'),
          need: snoozeAlarms,
          when: (alarms) => alarms.some(isOpen),
          dialog: (alarms) => <SnoozeDialog alarms={alarms} />,
        },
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
