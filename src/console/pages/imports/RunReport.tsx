import { Alert, Button, Card, Flex, Progress, Table } from 'antd';
import { type ReactNode, useState } from 'react';
import type { ImportKind } from '../../../contract/imports/import-fields';
import {
  IMPORT_RETENTION_HOURS,
  type ImportRemark,
  type ImportRun,
  listImportRemarks,
} from '../../../contract/imports/imports';
import { refetchTopics } from '../../kit/api/cache';
import { Facts } from '../../kit/display/Facts';
import { PageLink } from '../../kit/display/PageLink';
import { type Labels, StatusTag } from '../../kit/display/StatusTag';
import { message } from '../../kit/feedback';
import { count } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { useEmbeddedList } from '../../kit/list/use-list';
import { saveKeys, saveRejected } from './downloads';
import styles from './imports.module.css';
import { useText } from './text';

export const RUN_STATUSES: Labels<ImportRun['status']> = {
  running: { zh: '导入中', en: 'Running', tone: 'busy' },
  done: { zh: '已完成', en: 'Done', tone: 'good' },
  interrupted: { zh: '已中断', en: 'Interrupted', tone: 'warning' },
};

const LISTS: Record<ImportKind, string> = {
  pile: '/charging/piles',
  order: '/charging/orders?imported=true',
  workOrder: '/service/workOrders?stage=dispatch',
  device: '/service/stock',
  dueDate: '/charging/piles?expiring=sim',
};

const REMARK_KINDS: Labels<'true' | 'false'> = {
  true: { zh: '未导入', en: 'Rejected', tone: 'bad' },
  false: { zh: '提示', en: 'Note', tone: 'warning' },
};

function SaveButton({
  save,
  primary,
  children,
}: {
  save(): Promise<void>;
  primary?: true;
  children: string;
}): ReactNode {
  const [saving, setSaving] = useState(false);
  async function run(): Promise<void> {
    setSaving(true);
    await save().catch((error) => message.error(error.message));
    setSaving(false);
    refetchTopics(['import']);
  }
  return (
    <Button type={primary && 'primary'} icon={<Icon name="download-2-line" />} loading={saving} onClick={run}>
      {children}
    </Button>
  );
}

function Remarks({ run }: { run: ImportRun }): ReactNode {
  const t = useText();
  const { rows, total, pageNo, pageSize, change } = useEmbeddedList(listImportRemarks, { id: run.id });
  const save = run.rejected > 0 && <SaveButton save={() => saveRejected(run)}>{t('saveRejected')}</SaveButton>;
  return (
    <Card title={t('remarks')} extra={save} classNames={{ body: styles.stack }}>
      {t('remarksKept', { hours: IMPORT_RETENTION_HOURS })}
      <Table<ImportRemark>
        size="small"
        rowKey="id"
        dataSource={rows}
        pagination={{
          current: pageNo,
          pageSize,
          total,
          showSizeChanger: false,
          hideOnSinglePage: true,
          onChange: (page) => change({ pageNo: String(page) }),
        }}
        columns={[
          {
            title: t('outcome'),
            width: 100,
            render: (_, { rejected }) => <StatusTag label={REMARK_KINDS[`${rejected}`]} />,
          },
          { title: t('reason'), dataIndex: 'reason' },
        ]}
      />
    </Card>
  );
}

/** An import's progress, and then its result. */
export function RunReport({ run, onAgain }: { run: ImportRun; onAgain(): void }): ReactNode {
  const t = useText();
  const { kind, status, total, added, updated, unchanged, rejected, inReview, keysWaiting } = run;
  const isOver = status !== 'running';
  const percent = status === 'done' ? 100 : Math.floor(((added + updated + rejected) / total) * 100);
  const toReview = inReview ? (
    <PageLink to="/charging/orders?status=review&imported=true">{count(inReview)}</PageLink>
  ) : (
    0
  );

  return (
    <>
      <Card
        role="region"
        aria-label={t('stepResult')}
        title={run.fileName}
        extra={<StatusTag label={RUN_STATUSES[status]} />}
        classNames={{ body: styles.stack }}
      >
        {status !== 'done' && (
          <Progress aria-label={t('progress')} percent={percent} status={isOver ? 'normal' : 'active'} />
        )}
        {!isOver && t('mayLeave')}
        {status === 'interrupted' && <Alert type="warning" showIcon title={t('interrupted')} />}
        <Facts
          large
          items={[
            [t('added'), count(added)],
            [t('updated'), count(updated - unchanged)],
            [t('unchanged'), count(unchanged)],
            [t('rejected'), count(rejected)],
            kind === 'order' && [t('inReview'), toReview],
            kind === 'order' && [t('pilesAdded'), count(run.pilesAdded)],
          ]}
        />
        {isOver && keysWaiting > 0 && (
          <Alert
            type="warning"
            showIcon
            title={t('keysWaiting', { total: count(keysWaiting), hours: IMPORT_RETENTION_HOURS })}
          />
        )}
        <Flex gap="small" align="center" wrap>
          {isOver && keysWaiting > 0 && (
            <SaveButton primary save={() => saveKeys(run)}>
              {t('saveKeys')}
            </SaveButton>
          )}
          <Button onClick={onAgain}>{t('again')}</Button>
          <PageLink to={LISTS[kind]}>{t(`${kind}List`)}</PageLink>
        </Flex>
      </Card>
      {run.remarksKept > 0 && <Remarks key={run.id} run={run} />}
    </>
  );
}
