import { Alert, Flex, Pagination, Tag, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { dispatchMany, type Proposal, proposeDispatch } from '../../../contract/work-orders/dispatching';
import { useAction, useApi } from '../../kit/api/hooks';
import { Dialog } from '../../kit/dialog/Dialog';
import { useDialogHost } from '../../kit/dialog/use-dialog';
import { LoadFailure } from '../../kit/display/Loaded';
import { day } from '../../kit/format';
import { DayPicker } from '../../kit/pickers/DayPicker';
import { useDepartmentName } from '../../kit/pickers/DepartmentPicker';
import { useFirms } from '../../kit/pickers/parties';
import { useUnsavedInput } from '../../kit/tab';
import { InstallerPicker } from './InstallerPicker';
import { useText } from './text';
import styles from './work-orders.module.css';

type Choice = InputOf<typeof proposeDispatch>;
type Proposed = OutputOf<typeof proposeDispatch>;

const ROWS_PER_PAGE = 8;

function Tally({ rows }: { rows: Proposal[] }): ReactNode {
  const t = useText();
  const [firms, departmentName] = [useFirms(), useDepartmentName()];
  const ids = [...new Set(rows.flatMap(({ departmentId }) => departmentId ?? []))];
  return (
    <Flex wrap gap={4} role="status">
      {ids.map((id) => (
        <Tag key={id}>
          {t('firmGets', {
            name: firms?.find(({ departmentId }) => departmentId === id)?.name ?? departmentName(id),
            total: rows.filter(({ departmentId }) => departmentId === id).length,
          })}
        </Tag>
      ))}
    </Flex>
  );
}

function Proposals({ proposed, choice }: { proposed: Proposed; choice: Choice }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  const { loads, total, list } = proposed;
  // Those that need a decision come first.
  const [rows, setRows] = useState(() => list.toSorted((a, b) => Number(!!a.departmentId) - Number(!!b.departmentId)));
  const [isEdited, setEdited] = useState(false);
  useUnsavedInput(isEdited);
  const action = useAction(dispatchMany, { quiet: true });
  function change(isMeant: (row: Proposal) => boolean, values: Partial<Proposal>): void {
    setRows(rows.map((row) => (isMeant(row) ? { ...row, ...values } : row)));
    setEdited(true);
  }
  const items = rows.flatMap(({ id, departmentId, deadline }) => (departmentId ? { id, departmentId, deadline } : []));
  const [unserved, leftOut] = [rows.length - items.length, (choice.ids?.length ?? total) - total];
  const fill = (
    <InstallerPicker
      aria-label={t('fillUnserved')}
      placeholder={t('fillUnserved')}
      style={{ minWidth: 150 }}
      loads={loads}
      onChange={(departmentId) => change((row) => !row.departmentId, { departmentId })}
    />
  );

  const line = (row: Proposal): ReactNode => (
    <div className={styles.proposal} key={row.id}>
      <span>
        <strong>{row.orderCode ?? `#${row.id}`}</strong> {row.ownerName}
        <Typography.Text type="secondary"> {row.regionName}</Typography.Text>
      </span>
      <InstallerPicker
        aria-label={`${t('installer')} ${row.id}`}
        placeholder={t('installer')}
        loads={loads}
        value={row.departmentId}
        onChange={(departmentId = 0) => change(({ id }) => id === row.id, { departmentId: departmentId || null })}
      />
      <DayPicker
        aria-label={`${t('deadline')} ${row.id}`}
        min={day(Date.now())}
        value={row.deadline}
        onChange={(deadline) => deadline && change(({ id }) => id === row.id, { deadline })}
      />
    </div>
  );
  const [pageNo, setPageNo] = useState(1);
  return (
    <Dialog
      title={t('dispatchMany')}
      width={860}
      keyboard={!isEdited}
      okText={t('dispatchCount', { total: items.length })}
      okButtonProps={{ disabled: !items.length }}
      confirmLoading={action.isPending}
      onOk={() => action.mutate({ items }, { onSuccess: close })}
    >
      <Flex vertical gap="small">
        {action.error && <Alert type="error" showIcon title={action.error.message} />}
        <Typography.Text type="secondary">
          {t(total ? 'proposalHelp' : 'nothingToDispatch')}{' '}
          {total > list.length && t('proposalPart', { total, shown: list.length })}
        </Typography.Text>
        {leftOut > 0 && <Alert type="info" showIcon title={t('notWaiting', { total: leftOut })} />}
        {unserved > 0 && <Alert type="warning" showIcon title={t('unserved', { total: unserved })} action={fill} />}
        <Tally rows={rows} />
        {rows.slice((pageNo - 1) * ROWS_PER_PAGE, pageNo * ROWS_PER_PAGE).map(line)}
        <Pagination
          size="small"
          align="end"
          hideOnSinglePage
          showSizeChanger={false}
          current={pageNo}
          pageSize={ROWS_PER_PAGE}
          total={rows.length}
          onChange={setPageNo}
        />
      </Flex>
    </Dialog>
  );
}

export function DispatchManyDialog({ choice }: { choice: Choice }): ReactNode {
  const t = useText();
  const query = useApi(proposeDispatch, choice, { quiet: true });
  // The first fresh answer is held, so that a live update does not undo what was changed by hand.
  const [proposed, setProposed] = useState<Proposed>();
  if (!proposed && query.isFetchedAfterMount && query.data && !query.error) setProposed(query.data);
  if (proposed) return <Proposals proposed={proposed} choice={choice} />;
  return (
    query.error && (
      <Dialog title={t('dispatchMany')} footer={null}>
        <LoadFailure error={query.error} retry={query.refetch} />
      </Dialog>
    )
  );
}
