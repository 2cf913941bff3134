import { Button, Tooltip, Typography } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import { listOrders, type Order } from '../../../contract/orders/orders';
import { ORDER_STATUS_LABELS, START_METHOD_LABELS } from '../../kit/charging/labels';
import { BLANK, dateMinute, duration, kwh, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useClientColumn, usePlaceFilters } from '../../kit/list/party-columns';
import { type List, useEmbeddedList } from '../../kit/list/use-list';
import { RegionPicker } from '../../kit/pickers/RegionPicker';
import { useLanguage } from '../../kit/text';
import { RepriceButton } from '../corrections/repricing';
import { ImportButton } from '../imports/ImportButton';
import { useText } from './text';

const FLAGGED_LABELS = { true: { zh: '有异常', en: 'Flagged' }, false: { zh: '无异常', en: 'Not flagged' } };
const OUTCOME_LABELS = { true: { zh: '正常', en: 'Went well' }, false: { zh: '不正常', en: 'Went wrong' } };
const SOURCE_LABELS = { true: { zh: '导入', en: 'Imported' }, false: { zh: '桩上报', en: 'From the pile' } };

export function lengthOf({ startedAt, endedAt }: Order): number {
  return (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt);
}

/** An order's start method, which is not known for an imported order. */
export function startOf({ imported, startMethod }: Order): Text {
  return imported ? SOURCE_LABELS.true : START_METHOD_LABELS[startMethod];
}

function FlagCount({ notes }: { notes: string[] }): ReactNode {
  const t = useText();
  if (!notes.length) return BLANK;
  return (
    <Tooltip title={notes.map((note) => <div key={note}>{note}</div>)}>
      <Typography.Text type="warning">{t('flagCount', { total: notes.length })}</Typography.Text>
    </Tooltip>
  );
}

interface OrderTableProps {
  title: string;
  list: List<typeof listOrders>;
  toolbar?: ReactNode;
}

export function OrderTable({ title, list, toolbar }: OrderTableProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const startedBy = (order: Order): string => startOf(order)[language];
  const { partyId } = list.input;
  const [first] = list.rows;
  const hasGuests = list.rows.some(({ guestId }) => guestId !== null);
  function summaryOf(page: OutputOf<typeof listOrders> | undefined): string | undefined {
    if (!page) return undefined;
    const { totals, guestTotals = { energyWh: 0, amountFen: 0 } } = page;
    const own = {
      kwh: kwh(totals.energyWh - guestTotals.energyWh),
      yuan: yuan(totals.amountFen - guestTotals.amountFen),
    };
    if (!guestTotals.energyWh && !guestTotals.amountFen) return t('totals', own);
    return t('totalsWithGuests', {
      ...own,
      guestKwh: kwh(guestTotals.energyWh),
      guestYuan: yuan(guestTotals.amountFen),
    });
  }
  const [clientColumn, placeFilters] = [useClientColumn<Order>({ hidden: true }), usePlaceFilters()];
  return (
    <DataTable
      title={title}
      list={list}
      summary={list.total ? summaryOf(list.query.data) : undefined}
      toolbar={
        toolbar ?? (
          <>
            <ImportButton kind="order" />
            <RepriceButton pileCode={list.filters.pileCode} />
          </>
        )
      }
      columns={[
        { field: 'id', title: t('number'), link: ({ id }) => ['order', id] },
        {
          field: 'pileCode',
          title: t('pile'),
          filter: { title: t('wholeCode') },
          hidden: list.embedded && 'pileId' in list.input,
          link: ({ pileId }) => ['pile', pileId],
        },
        { field: 'connector', title: t('connector'), hidden: true },
        {
          field: 'ownerName',
          title: t('owner'),
          filter: 'text',
          width: 160,
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { field: 'guestName', title: t('guest'), hidden: !hasGuests, link: ({ guestId }) => ['owner', guestId] },
        { field: 'status', title: t('status'), labels: ORDER_STATUS_LABELS, filter: 'select' },
        {
          field: 'startedAt',
          title: t('startedAt'),
          format: dateMinute,
          filter: { name: 'from', untilName: 'to', title: t('startDay') },
        },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute, hidden: true },
        {
          key: 'length',
          title: t('length'),
          render: (order) => duration(lengthOf(order), language),
          exported: (order) => duration(lengthOf(order), language),
        },
        { field: 'energyWh', title: t('energy'), format: kwh },
        { field: 'amountFen', title: t('amount'), format: yuan },
        { field: 'electricityFen', title: t('electricity'), format: yuan, hidden: list.embedded },
        { field: 'serviceFen', title: t('service'), format: yuan, hidden: list.embedded },
        { field: 'surchargeFen', title: t('surcharge'), format: yuan, hidden: list.embedded },
        { field: 'startMethod', title: t('startMethod'), render: startedBy, exported: startedBy },
        ...clientColumn,
        { field: 'imported', title: t('source'), labels: SOURCE_LABELS, filter: 'select', hidden: true },
        { field: 'tag', title: t('tag'), hidden: true },
        {
          field: 'flagNotes',
          title: t('flags'),
          filter: { name: 'flagged', labels: FLAGGED_LABELS },
          render: (order) => <FlagCount notes={order.flagNotes} />,
        },
      ]}
      filters={[
        ...placeFilters,
        { name: 'wentWell', title: t('howItWent'), labels: OUTCOME_LABELS },
        { name: 'regionCode', title: t('region'), Control: RegionPicker },
        {
          name: 'hasRegion',
          title: t('region'),
          linked: t(list.filters.hasRegion === 'true' ? 'withRegion' : 'noRegion'),
        },
        { name: 'pileId', title: t('pile'), linked: list.rows[0]?.pileCode ?? '' },
        { name: 'ownerId', title: t('owner'), linked: list.rows[0]?.ownerName ?? '' },
        {
          name: 'partyId',
          title: t('owner'),
          linked: (first?.guestId === Number(partyId) ? first.guestName : first?.ownerName) ?? '',
        },
      ]}
      unfiltered={list.embedded}
      empty={t('noOrders')}
    />
  );
}

/** The orders of one pile or owner, on that record's page. */
export function RecentOrders({ of }: { of: { pileId: number } | { partyId: number } }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const query = new URLSearchParams(Object.entries(of).map(([name, id]) => [name, String(id)]));
  const toolbar = <Button onClick={() => navigate(`/charging/orders?${query}`)}>{t('filterInList')}</Button>;
  return <OrderTable title={t('recentOrders')} list={useEmbeddedList(listOrders, of)} toolbar={toolbar} />;
}
