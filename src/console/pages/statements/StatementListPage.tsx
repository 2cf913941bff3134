import { Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import {
  closeMonth,
  getStatementMonth,
  getStatementTotals,
  listStatements,
} from '../../../contract/statements/statements';
import { useApi } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { useDialog, useDialogHost } from '../../kit/dialog/use-dialog';
import { HeadCard, Page } from '../../kit/display/Page';
import { PageLink } from '../../kit/display/PageLink';
import { type Labels, StatusTag } from '../../kit/display/StatusTag';
import { count, dateMinute, kwh, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { MonthPicker } from '../../kit/pickers/MonthPicker';
import { Checklist } from './Checklist';
import { GrandTotals } from './GrandTotals';
import { partsOf } from './split';
import { useText } from './text';

type Month = OutputOf<typeof getStatementMonth>;

const STATE_LABELS: Labels<Month['state']> = {
  running: { zh: '本月未结束', en: 'Not over yet', tone: 'busy' },
  open: { zh: '未关账', en: 'Open', tone: 'warning' },
  closing: { zh: '关账未完成', en: 'Being closed', tone: 'warning' },
  closed: { zh: '已关账', en: 'Closed', tone: 'good' },
};

function DialogChecklist({ month }: { month: string }): ReactNode {
  return <Checklist month={month} onLeave={useDialogHost().close} />;
}

function CloseButton({ month, state }: Month): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const confirmation = (
    <ConfirmDialog endpoint={closeMonth} input={{ month }} title={`${t('close')} ${month}`} okText={t('close')} danger>
      <Flex vertical gap="small">
        {t('closeHelp', { month })}
        <DialogChecklist month={month} />
      </Flex>
    </ConfirmDialog>
  );
  return (
    <Can need={closeMonth}>
      {(state === 'open' || state === 'closing') && (
        <Button type="primary" onClick={() => dialog.show(confirmation)}>
          {t(state === 'open' ? 'close' : 'carryOn')}
        </Button>
      )}
      {dialog.element}
    </Can>
  );
}

export default function StatementListPage(): ReactNode {
  const t = useText();
  const list = useList(listStatements);
  const { month: chosen, ...filters } = list.filters;
  const { data: month } = useApi(getStatementMonth, { month: chosen }, { keepPrevious: true });
  const totals = useApi(getStatementTotals, { month: chosen }, { quiet: true });
  const parts = partsOf(totals.data ? [totals.data, ...list.rows] : list.rows);
  const tags = (
    <>
      <MonthPicker value={chosen ?? month?.month} onChange={(picked) => list.change({ month: picked })} />
      {month && <StatusTag label={STATE_LABELS[month.state]} />}
      {month?.closedAt && `${dateMinute(month.closedAt)} · ${month.closedBy}`}
    </>
  );
  return (
    <Page>
      <HeadCard title={t('statements')} tags={tags} actions={month && <CloseButton {...month} />} />
      {month && month.state !== 'closed' && <Checklist month={month.month} />}
      <GrandTotals query={totals} />
      <DataTable
        title={`${t('statements')} ${month?.month ?? ''}`}
        list={{ ...list, filters }}
        columns={[
          {
            field: 'ownerName',
            title: t('owner'),
            width: 200,
            filter: { name: 'keyword', title: t('keyword') },
            render: (row) => (
              <PageLink to={`/billing/statements/${row.id}?month=${row.month}`}>{row.ownerName}</PageLink>
            ),
          },
          { field: 'phone', title: t('phone') },
          { field: 'orderCount', title: t('orderCount'), format: count },
          { field: 'energyWh', title: t('energy'), format: kwh },
          { field: 'costFen', title: t('cost'), format: yuan },
          { field: 'adjustmentFen', title: t('adjustment'), format: yuan },
          { field: 'totalFen', title: t('total'), format: yuan },
          ...parts.map(({ name, field }) => ({ field, title: t(`${name}Part`), format: yuan })),
          { field: 'incomeFen', title: t('income'), format: yuan },
        ]}
        empty={t('noOwners')}
      />
    </Page>
  );
}
