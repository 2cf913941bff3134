import { Alert, Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { getPileAccess } from '../../../../contract/connections/connections';
import { useApi } from '../../../kit/api/hooks';
import { useCan } from '../../../kit/Can';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialogHost } from '../../../kit/dialog/use-dialog';
import { Copyable } from '../../../kit/display/Copyable';
import { useUnsavedInput } from '../../../kit/tab';
import { useText } from './text';

/** A new device's key. It needs no right to read the pile, which an installer may not have. */
export function KeyDialog({ code, password }: { code: string; password: string }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  const { data: access } = useApi(getPileAccess, undefined, { enabled: useCan()(getPileAccess), quiet: true });
  useUnsavedInput(true);
  const settings = { url: access && `${access.ocppUrl}/${code}`, userName: code, key: password };
  const done = (
    <Button type="primary" onClick={close}>
      {t('done')}
    </Button>
  );
  return (
    <Dialog title={t('keyTitle')} keyboard={false} footer={done}>
      <Flex vertical gap="middle">
        {(['url', 'userName', 'key'] as const).map((name) => {
          const value = settings[name];
          if (!value) return null;
          return (
            <Flex key={name} vertical>
              <Typography.Text type="secondary">{t(name)}</Typography.Text>
              <Copyable>{value}</Copyable>
            </Flex>
          );
        })}
        <Alert type="warning" showIcon title={t('newKeyOnce')} />
      </Flex>
    </Dialog>
  );
}
