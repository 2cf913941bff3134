import { Button, Space, Tag } from 'antd';
import type { ReactNode } from 'react';
import { type Device, listDevices, signOutDevices } from '../../../../contract/accounts/profile';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { RelativeTime } from '../../../kit/display/RelativeTime';
import { dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useEmbeddedList } from '../../../kit/list/use-list';
import { deviceName } from './device-name';
import { useText } from './text';

export function Devices(): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const list = useEmbeddedList(listDevices);
  const nameOf = (userAgent: string): string => deviceName(userAgent) || t('unknownDevice');
  const ask = (device?: Device): ReactNode => (
    <ConfirmDialog endpoint={signOutDevices} input={{ id: device?.id }} okText={t('signOut')} danger>
      {device ? t('signOutAsk', { device: nameOf(device.userAgent), ip: device.ip }) : t('signOutOthersAsk')}
    </ConfirmDialog>
  );
  return (
    <>
      <DataTable
        title={t('devices')}
        list={list}
        toolbar={list.total > 1 && <Button onClick={() => dialog.show(ask())}>{t('signOutOthers')}</Button>}
        columns={[
          {
            field: 'userAgent',
            title: t('device'),
            format: nameOf,
            render: ({ userAgent, isCurrent }) => (
              <Space title={userAgent}>
                {nameOf(userAgent)}
                {isCurrent && <Tag>{t('thisDevice')}</Tag>}
              </Space>
            ),
          },
          { field: 'ip', title: t('ip') },
          { field: 'signedInAt', title: t('signedInAt'), format: dateMinute },
          {
            field: 'renewedAt',
            title: t('renewedAt'),
            format: dateMinute,
            render: ({ renewedAt }) => <RelativeTime at={renewedAt} />,
          },
        ]}
        actions={[{ label: t('signOut'), danger: true, when: ({ isCurrent }) => !isCurrent, dialog: ask }]}
        empty={null}
      />
      {dialog.element}
    </>
  );
}
