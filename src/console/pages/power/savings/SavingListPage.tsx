import { Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { startBulkJob } from '../../../../contract/commands/bulk';
import { listSavings } from '../../../../contract/power/schedules';
import type { RowOf } from '../../../kit/api/list-endpoint';
import { Facts } from '../../../kit/display/Facts';
import { HeadCard, Page } from '../../../kit/display/Page';
import { type Label, StatusTag } from '../../../kit/display/StatusTag';
import { count, kwh, yuan } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { RegionPicker } from '../../../kit/pickers/RegionPicker';
import { useSay } from '../../../kit/text';
import { BulkDialog } from '../../commands/bulk/BulkDialog';
import { SCHEDULE_STATUS_LABELS } from '../schedules/wording';
import { useText } from './text';

type Saver = RowOf<typeof listSavings>;

const SCHEDULED_LABELS = { false: { zh: '未设置', en: 'Not scheduled' }, true: { zh: '已设置', en: 'Scheduled' } };

const unscheduled = (owner: Saver): number =>
  Math.max(0, owner.schedulablePiles - owner.activeSchedules - owner.pendingSchedules);

function scheduleLabel(owner: Saver): Label {
  const { schedulablePiles: piles, pendingSchedules } = owner;
  const scheduled = piles - unscheduled(owner);
  if (!owner.piles) return { zh: '已无充电桩', en: 'Has no pile now', tone: 'idle' };
  if (!piles) return { zh: '桩不支持计划', en: 'The pile takes none', tone: 'idle' };
  if (!scheduled) return { ...SCHEDULED_LABELS.false, tone: 'idle' };
  if (scheduled < piles)
    return { zh: `${piles} 台中 ${scheduled} 台`, en: `${scheduled} of ${piles}`, tone: 'warning' };
  return SCHEDULE_STATUS_LABELS[pendingSchedules ? 'pending' : 'active'];
}

const wouldGain = (owner: Saver): boolean => unscheduled(owner) > 0 && owner.scheduleSavingFen > 0;

function applyTo(owners: Saver[]): ReactNode {
  return <BulkDialog action="setSchedule" target={{ ownerIds: owners.map(({ id }) => id) }} count={owners.length} />;
}

export default function SavingListPage(): ReactNode {
  const t = useText();
  const say = useSay();
  const list = useList(listSavings);
  const { data } = list.query;
  const period = data && <Typography.Text type="secondary">{t('period', data)}</Typography.Text>;
  return (
    <Page>
      <HeadCard title={t('savings')} tags={period}>
        <Flex vertical gap="middle">
          <Facts
            large
            items={[
              [t('owners'), data && count(data.total)],
              [t('paid'), data && yuan(data.totals.amountFen)],
              [t('scheduleSaving'), data && yuan(data.totals.scheduleSavingFen)],
              [t('pluggedInSaving'), data && yuan(data.totals.pluggedInSavingFen)],
              [t('shiftedSaving'), data && yuan(data.totals.shiftedSavingFen)],
            ]}
          />
          <Typography.Text type="secondary">
            {t('scheduleHelp')}
            <br />
            {t('pluggedInHelp')}
            <br />
            {t('shiftedHelp')}
          </Typography.Text>
        </Flex>
      </HeadCard>
      <DataTable
        title={t('owners')}
        list={list}
        columns={[
          { field: 'ownerName', title: t('owner'), filter: 'text', width: 180, link: ({ id }) => ['owner', id] },
          { field: 'scheduleSavingFen', title: t('scheduleSaving'), format: yuan },
          { field: 'pluggedInSavingFen', title: t('pluggedInSaving'), format: yuan },
          { field: 'shiftedSavingFen', title: t('shiftedSaving'), format: yuan },
          { field: 'amountFen', title: t('paid'), format: yuan },
          { field: 'energyWh', title: t('energy'), format: kwh, hidden: true },
          { field: 'orders', title: t('orders'), format: count, hidden: true },
          {
            key: 'scheduled',
            title: t('schedule'),
            filter: { labels: SCHEDULED_LABELS },
            render: (owner) => <StatusTag label={scheduleLabel(owner)} />,
            exported: (owner) => say(scheduleLabel(owner)),
          },
        ]}
        filters={[
          { name: 'regionCode', title: t('region'), Control: RegionPicker },
          { name: 'from', untilName: 'to', title: t('day') },
        ]}
        actions={[
          {
            label: t('apply'),
            need: startBulkJob,
            when: wouldGain,
            dialog: (owner) => applyTo([owner]),
          },
        ]}
        bulkActions={[
          {
            label: t('apply'),
            need: startBulkJob,
            when: (owners) => owners.some(({ schedulablePiles }) => schedulablePiles > 0),
            dialog: applyTo,
          },
        ]}
        empty={t('noSavings')}
      />
    </Page>
  );
}
