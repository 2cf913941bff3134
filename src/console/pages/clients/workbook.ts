import dayjs from 'dayjs';
import type { SheetCell } from '../../../contract/kernel/csv';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { listAreas } from '../../../contract/regions/areas';
import { getDashboard } from '../../../contract/reports/dashboard';
import { installerOf, listWorkOrders, type WorkOrder } from '../../../contract/work-orders/work-orders';
import type { Stage } from '../../../contract/work-orders/work-steps';
import { KIND_NAMES, STAGE_NAMES } from '../../../contract/work-orders/work-words';
import { call } from '../../kit/api/client';
import { exportedRows } from '../../kit/api/stream';
import { dateMinute, inDays, inHours, kwh, yuan } from '../../kit/format';
import type { Column } from '../../kit/list/columns';
import { sheetOf } from '../../kit/list/columns';
import type { Sheet } from '../../kit/list/sheet';
import { workbookFile } from '../../kit/list/sheet';
import { DAY_FORMAT } from '../../kit/pickers/DayPicker';
import { currentLanguage } from '../../kit/text';
import { useText } from './text';

type Charging = OutputOf<typeof getDashboard>;
type Total = Charging['previous'];

function workSheet(name: string, orders: WorkOrder[]): Sheet {
  const t = useText.now;
  const columns: Column<WorkOrder>[] = [
    { field: 'orderCode', title: t('orderCode') },
    { field: 'id', title: t('number') },
    { field: 'kind', title: t('kind'), labels: KIND_NAMES },
    { field: 'stage', title: t('stage'), labels: STAGE_NAMES },
    { field: 'ownerName', title: t('owner') },
    { field: 'vin', title: t('vin') },
    { field: 'regionName', title: t('region') },
    { key: 'installer', title: t('installer'), render: installerOf, exported: installerOf },
    { field: 'pileCode', title: t('pile') },
    { field: 'createdAt', title: t('createdAt'), format: dateMinute },
    { field: 'deadlineAt', title: t('deadline'), format: dateMinute },
    { field: 'endedAt', title: t('endedAt'), format: dateMinute },
    { field: 'contactMs', title: t('contactTook'), format: inHours },
    { field: 'workMs', title: t('workTook'), format: inDays },
    { field: 'lateMs', title: t('late'), format: inDays },
    { field: 'returns', title: t('returns') },
    { field: 'feeFen', title: t('fee'), format: yuan },
  ];
  return sheetOf(name, columns, orders, currentLanguage());
}

function chargingSheets(
  { days: byDay, provinces, faultsByModel }: Charging,
  areas: OutputOf<typeof listAreas>['list'],
): Sheet[] {
  const [t, language] = [useText.now, currentLanguage()];
  function totals(name: string, title: string, rows: (Total & { label: string | null })[]): Sheet {
    const columns: Column<(typeof rows)[number]>[] = [
      { field: 'label', title },
      { field: 'orders', title: t('orders') },
      { field: 'energyWh', title: t('energy'), format: kwh },
      { field: 'amountFen', title: t('amount'), format: yuan },
    ];
    return sheetOf(name, columns, rows, language);
  }
  const nameOf = (code: string | null): string | null =>
    areas.find((area) => area.code === code)?.[language === 'zh' ? 'name' : 'nameEn'] ?? null;
  const faults = faultsByModel && {
    name: t('faults'),
    columns: [{ title: t('model') }, { title: t('faults') }],
    rows: faultsByModel.map((row) => [row.model, row.faults]),
  };
  return [
    totals(
      t('byDay'),
      t('day'),
      byDay.map((row) => ({ ...row, label: row.day })),
    ),
    totals(
      t('byProvince'),
      t('province'),
      provinces.map((row) => ({ ...row, label: nameOf(row.code) })),
    ),
    ...(faults ? [faults] : []),
  ];
}

function summaryRows(opened: WorkOrder[], ended: WorkOrder[], charging: Charging | undefined): SheetCell[][] {
  const t = useText.now;
  const of = (orders: WorkOrder[], kind: WorkOrder['kind'], stage?: Stage): WorkOrder[] =>
    orders.filter((order) => order.kind === kind && order.stage === (stage ?? order.stage));
  const passed = of(ended, 'install', 'done');
  const total = charging?.total;
  return [
    [t('applications'), of(opened, 'install').length],
    [t('installed'), passed.length],
    [t('onTime'), passed.filter(({ lateMs }) => lateMs === 0).length],
    [t('firstPass'), passed.filter(({ returns }) => returns === 0).length],
    [t('cancelled'), of(ended, 'install', 'cancelled').length],
    [t('repairsOpened'), of(opened, 'repair').length],
    [t('repairsDone'), of(ended, 'repair', 'done').length],
    ...(total
      ? [
          [t('orders'), total.orders],
          [t('energy'), total.energyWh / kwh.perUnit],
          [t('amount'), total.amountFen / yuan.perUnit],
        ]
      : []),
  ];
}

/** It is made from the same lists that the console shows, so its scope and masking cannot differ from theirs. */
export async function monthlyWorkbook(
  client: { id: number; name: string },
  month: string,
  withCharging: boolean,
): Promise<Blob> {
  const t = useText.now;
  const [clientId, from, to] = [client.id, `${month}-01`, dayjs(month).endOf('month').format(DAY_FORMAT)];
  const opened = await exportedRows<WorkOrder>(listWorkOrders, { clientId, from, to, sortBy: 'id' });
  const ended = await exportedRows<WorkOrder>(listWorkOrders, {
    clientId,
    endedFrom: from,
    endedTo: to,
    sortBy: 'endedAt',
  });
  const charging = withCharging ? await call(getDashboard, { clientId, from, to }, { quiet: true }) : undefined;
  const head = [
    [t('name'), client.name],
    [t('month'), month],
    [t('madeAt'), dateMinute(Date.now())],
  ];
  return workbookFile([
    {
      name: t('summary'),
      columns: [{ title: t('item') }, { title: t('value') }],
      rows: [...head, ...summaryRows(opened, ended, charging)],
    },
    workSheet(t('opened'), opened),
    workSheet(t('ended'), ended),
    ...(charging ? chargingSheets(charging, (await call(listAreas, undefined)).list) : []),
  ]);
}
