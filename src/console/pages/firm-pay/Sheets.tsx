import type { ReactNode } from 'react';
import { type FirmSheet, listFirmSheets } from '../../../contract/firm-pay/sheets';
import { PageLink } from '../../kit/display/PageLink';
import { yuan } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { MonthPicker } from '../../kit/pickers/MonthPicker';
import { SHEET_LABELS, useAmountColumns, useMonth } from './sheet-parts';
import { useText } from './text';

/** Every firm's sheet for one month. */
export function Sheets(): ReactNode {
  const t = useText();
  const [month, setMonth] = useMonth();
  const list = useEmbeddedList(listFirmSheets, { month });
  const totalFen = list.query.data?.totalFen;
  return (
    <DataTable
      title={t('sheets')}
      summary={totalFen !== undefined && t('inAll', { month, total: yuan(totalFen) })}
      toolbar={<MonthPicker value={month} onChange={setMonth} />}
      list={list}
      columns={[
        {
          field: 'firmName',
          title: t('firm'),
          render: ({ id, firmName }) => (
            <PageLink to={`/service/firms/${id}?tab=sheet&month=${month}`}>{firmName}</PageLink>
          ),
        },
        { field: 'month', title: t('month') },
        { field: 'state', title: t('state'), labels: SHEET_LABELS, filter: 'select' },
        { field: 'workOrders', title: t('workOrders') },
        ...(useAmountColumns() as Column<FirmSheet>[]),
      ]}
      empty={t('noFirms')}
    />
  );
}
