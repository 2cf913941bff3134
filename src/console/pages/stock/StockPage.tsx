import { Button } from 'antd';
import type { ReactNode } from 'react';
import {
  type Device,
  deleteDevices,
  editDevice,
  listDeviceMoves,
  listStock,
  moveDevices,
  setDeviceState,
} from '../../../contract/stock/stock';
import { Can } from '../../kit/Can';
import { PROTOCOL_LABELS } from '../../kit/charging/labels';
import { Dialog } from '../../kit/dialog/Dialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { PageLink } from '../../kit/display/PageLink';
import { RecordLink } from '../../kit/display/RecordLink';
import { dateMinute } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { DataTable } from '../../kit/list/DataTable';
import { useClientColumn, useClientFilter, useFirmFilter } from '../../kit/list/party-columns';
import { useEmbeddedList, useList } from '../../kit/list/use-list';
import { useSession } from '../../kit/session';
import { ImportButton } from '../imports/ImportButton';
import { DeviceDialog, MoveDialog, ReceiveDialog, StateDialog } from './dialogs';
import { HOLDER_LABELS, MOVE_LABELS, STATE_LABELS } from './labels';
import { useText } from './text';

function HistoryDialog({ device }: { device: Device }): ReactNode {
  const t = useText();
  return (
    <Dialog title={device.code} width={760} footer={null}>
      <DataTable
        title={t('historyOf', device)}
        list={useEmbeddedList(listDeviceMoves, { deviceId: device.id })}
        columns={[
          { field: 'at', title: t('time'), format: dateMinute },
          { field: 'kind', title: t('move'), labels: MOVE_LABELS },
          { field: 'firmName', title: t('holder'), render: ({ firmName }) => firmName ?? t('operator') },
          {
            field: 'workOrderId',
            title: t('workOrder'),
            render: ({ workOrderId: id }) => id && <PageLink to={`/service/workOrders/${id}`}>#{id}</PageLink>,
          },
          { field: 'by', title: t('by') },
          { field: 'note', title: t('note'), width: 160 },
        ]}
        empty={null}
      />
    </Dialog>
  );
}

export default function StockPage(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const list = useList(listStock);
  const isOperator = useSession(({ firmId }) => firmId === null);
  const isLoose = ({ state }: Device): boolean => state !== 'installed';
  const holderOf = ({ firmName }: Device): string => firmName ?? t('operator');
  const toolbar = (
    <Can need={moveDevices}>
      {isOperator && (
        <>
          <Button type="primary" icon={<Icon name="add-line" />} onClick={() => dialog.show(<ReceiveDialog />)}>
            {t('receive')}
          </Button>
          <ImportButton kind="device" />
          <Button onClick={() => dialog.show(<MoveDialog devices={list.selected} />)}>{t('issue')}</Button>
        </>
      )}
      <Button onClick={() => dialog.show(<MoveDialog devices={list.selected} isReturn />)}>{t('giveBack')}</Button>
      {dialog.element}
    </Can>
  );
  return (
    <DataTable
      title={t('stock')}
      list={list}
      toolbar={toolbar}
      columns={[
        { field: 'code', title: t('code'), filter: { title: t('codeFilter') } },
        { field: 'state', title: t('state'), labels: STATE_LABELS, filter: 'select' },
        { key: 'holder', title: t('holder'), render: holderOf, exported: holderOf },
        { field: 'model', title: t('model'), filter: 'text' },
        ...useClientColumn<Device>(),
        { field: 'serialNumber', title: t('serialNumber'), hidden: true },
        { field: 'protocol', title: t('protocol'), labels: PROTOCOL_LABELS, hidden: true },
        { field: 'ratedKw', title: t('ratedKw'), hidden: true },
        {
          field: 'pileCode',
          title: t('pile'),
          render: ({ pileId, pileCode, pileRetired }) => (
            <RecordLink to="pile" id={pileId}>
              {pileCode} {pileRetired && t('pileRetired')}
            </RecordLink>
          ),
        },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
      ]}
      filters={[
        ...useFirmFilter(),
        ...(isOperator ? [{ name: 'issued', title: t('holder'), labels: HOLDER_LABELS }] : []),
        ...useClientFilter(),
      ]}
      actions={[
        { label: t('history'), dialog: (device) => <HistoryDialog device={device} /> },
        {
          label: t('setState'),
          need: setDeviceState,
          when: (device) => isLoose(device) || device.pileRetired,
          dialog: (device) => <StateDialog devices={[device]} />,
        },
        {
          label: t('correct'),
          need: editDevice,
          when: (device) => isOperator && isLoose(device),
          dialog: (device) => <DeviceDialog device={device} />,
        },
      ]}
      bulkActions={[
        { label: t('setState'), need: setDeviceState, dialog: (devices) => <StateDialog devices={devices} /> },
      ]}
      deleting={
        isOperator
          ? { endpoint: deleteDevices, nameOf: ({ code }) => code, when: ({ state }) => state === 'inStock' }
          : undefined
      }
      empty={t('empty')}
    />
  );
}
