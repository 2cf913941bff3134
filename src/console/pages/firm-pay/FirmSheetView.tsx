import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import {
  type FirmSheet,
  freezeSheet,
  listFirmSheets,
  listSheetLines,
  removeAdjustment,
  type SheetLine,
} from '../../../contract/firm-pay/sheets';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { Facts } from '../../kit/display/Facts';
import { Loaded } from '../../kit/display/Loaded';
import { PageLink } from '../../kit/display/PageLink';
import type { Labels } from '../../kit/display/StatusTag';
import { StatusTag } from '../../kit/display/StatusTag';
import { BLANK, dateMinute, day, inDays, yuan } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { MonthPicker } from '../../kit/pickers/MonthPicker';
import { useSession } from '../../kit/session';
import { SheetButtons } from './SheetButtons';
import { AMOUNTS, SHEET_LABELS, useAmountColumns, useMonth } from './sheet-parts';
import { useText } from './text';

const LINE_KINDS: Labels<SheetLine['kind']> = { ...KIND_NAMES, adjustment: { zh: '奖励或扣款', en: 'Adjustment' } };

function Lines({ sheet, maySettle }: { sheet: FirmSheet; maySettle: boolean }): ReactNode {
  const t = useText();
  function why({ reason, lateMs, returns }: SheetLine): string | null {
    const faults = [
      lateMs && t('lateBy', { days: Math.ceil(lateMs / inDays.perUnit) }),
      returns && t('returned', { returns }),
    ];
    return reason ?? (faults.filter(Boolean).join(' · ') || null);
  }
  const askToRemove = ({ id, reason }: SheetLine): ReactNode => (
    <ConfirmDialog endpoint={removeAdjustment} input={{ id }} okText={t('remove')} danger>
      {t('removeAsk', { reason })}
    </ConfirmDialog>
  );
  return (
    <DataTable
      title={t('sheetOf', sheet)}
      list={useEmbeddedList(listSheetLines, { firmId: sheet.id, month: sheet.month })}
      columns={[
        {
          field: 'workOrderId',
          title: t('workOrder'),
          render: ({ workOrderId: id }) => (id ? <PageLink to={`/service/workOrders/${id}`}>#{id}</PageLink> : BLANK),
        },
        { field: 'kind', title: t('kind'), labels: LINE_KINDS },
        { field: 'clientName', title: t('client'), hidden: true },
        { field: 'orderCode', title: t('orderCode') },
        { field: 'endedAt', title: t('endedAt'), format: day },
        ...(useAmountColumns() as Column<SheetLine>[]),
        { key: 'why', title: t('why'), width: 160, render: why, exported: why },
      ]}
      actions={
        maySettle && sheet.state === 'open'
          ? [{ label: t('remove'), danger: true, when: ({ kind }) => kind === 'adjustment', dialog: askToRemove }]
          : []
      }
      empty={t('noLines')}
    />
  );
}

export function FirmSheetView({ firmId }: { firmId: number }): ReactNode {
  const t = useText();
  const [month, setMonth] = useMonth();
  const isOperator = useSession((session) => session.firmId === null);
  const maySettle = useCan()(freezeSheet) && isOperator;
  const signed = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' · ');
  const view = (sheet: FirmSheet): ReactNode => (
    <>
      <Flex vertical gap="middle" role="region" aria-label={t('sheets')}>
        <Flex wrap gap="small" align="center">
          <MonthPicker value={month} onChange={setMonth} />
          <StatusTag label={SHEET_LABELS[sheet.state]} />
          <span style={{ flex: 1 }} />
          {maySettle && <SheetButtons sheet={sheet} />}
        </Flex>
        {sheet.state === 'open' && sheet.workOrders > 0 && !sheet.baseFen && (
          <Alert type="warning" showIcon title={t('noRates')} />
        )}
        <Facts large items={AMOUNTS.map((name) => [t(name), yuan(sheet[name])])} />
        {sheet.frozenAt && (
          <Facts
            items={[
              [t('frozenBy'), signed(dateMinute(sheet.frozenAt), sheet.frozenBy)],
              !!sheet.paidAt && [t('paidBy'), signed(dateMinute(sheet.paidAt), sheet.paidBy, sheet.paidNote)],
            ]}
          />
        )}
      </Flex>
      <Lines key={month} sheet={sheet} maySettle={maySettle} />
    </>
  );
  return (
    <Loaded query={useApi(listFirmSheets, { firmId, month }, { quiet: true })}>
      {({ list: [sheet] }) => sheet && view(sheet)}
    </Loaded>
  );
}
