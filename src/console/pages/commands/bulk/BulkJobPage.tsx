import { Alert, Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  type BulkJob,
  type BulkOutcome,
  cancelBulkJob,
  getBulkJob,
  listBulkResults,
} from '../../../../contract/commands/bulk';
import { ACTIONS } from '../../../../contract/commands/commands';
import { Can } from '../../../kit/Can';
import { COMMAND_STATUS_LABELS } from '../../../kit/charging/labels';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { Facts } from '../../../kit/display/Facts';
import { HeadCard } from '../../../kit/display/Page';
import { RecordPage } from '../../../kit/display/RecordPage';
import type { Labels } from '../../../kit/display/StatusTag';
import { BLANK, count, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { useTabTitle } from '../../../kit/tab';
import { useSay } from '../../../kit/text';
import { JobProgress } from './JobProgress';
import { useText } from './text';

const OUTCOME_LABELS: Labels<BulkOutcome> = {
  ...COMMAND_STATUS_LABELS,
  waiting: { zh: '排队中', en: 'In line', tone: 'busy' },
  skipped: { zh: '已跳过', en: 'Skipped', tone: 'idle' },
};

function Results({ jobId }: { jobId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('results')}
      list={useList(listBulkResults, { jobId })}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ id }) => ['pile', id] },
        { field: 'outcome', title: t('result'), labels: OUTCOME_LABELS, filter: 'select' },
        {
          field: 'explanation',
          title: t('detail'),
          width: 480,
          render: ({ explanation, outcome, online }) =>
            explanation ?? (outcome === 'queued' && !online ? t('pileOffline') : BLANK),
        },
      ]}
      empty={t('noResults')}
    />
  );
}

function JobView({ job }: { job: BulkJob }): ReactNode {
  const t = useText();
  const say = useSay();
  const dialog = useDialog();
  useTabTitle({ zh: `任务 ${job.id}`, en: `Job ${job.id}` });
  const withdraw = (
    <ConfirmDialog endpoint={cancelBulkJob} input={{ id: job.id }} danger>
      {t('askWithdraw')}
    </ConfirmDialog>
  );
  const actions = job.pending > 0 && (
    <Can need={cancelBulkJob}>
      <Button onClick={() => dialog.show(withdraw)}>{t('withdraw')}</Button>
    </Can>
  );
  const origin = (
    <Typography.Text type="secondary">{`${job.createdBy} · ${dateMinute(job.createdAt)}`}</Typography.Text>
  );
  return (
    <>
      <HeadCard title={t('title', { action: say(ACTIONS[job.action].name) })} tags={origin} actions={actions}>
        <Flex vertical gap="middle">
          {job.parameters && <Facts items={[[t('parameters'), job.parameters]]} />}
          <JobProgress job={job} />
          <Facts
            large
            items={(['total', 'accepted', 'failed', 'skipped', 'pending'] as const).map((name) => [
              t(name),
              count(job[name]),
            ])}
          />
          {job.offline > 0 && <Alert type="info" showIcon title={t('offline', { count: job.offline })} />}
        </Flex>
      </HeadCard>
      <Results jobId={job.id} />
      {dialog.element}
    </>
  );
}

export default function BulkJobPage(): ReactNode {
  return <RecordPage endpoint={getBulkJob}>{(job) => <JobView job={job} />}</RecordPage>;
}
