import { Button, Card, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import { type getProfile, unlinkAccount } from '../../../../contract/accounts/profile';
import { getSignInOptions } from '../../../../contract/accounts/sign-in';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import { useApi } from '../../../kit/api/hooks';
import { ConfirmDialog } from '../../../kit/dialog/ConfirmDialog';
import { useDialog } from '../../../kit/dialog/use-dialog';
import { goToProvider } from '../../../kit/entrance/social';
import { showError } from '../../../kit/feedback';
import { dateMinute } from '../../../kit/format';
import { useText } from './text';

function link(): void {
  goToProvider({ purpose: 'link', redirect: '/setting/personalCenter' }).catch((error: Error) =>
    showError(error.message),
  );
}

export function Links({ links }: Pick<OutputOf<typeof getProfile>, 'links'>): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const options = useApi(getSignInOptions).data;
  const provider = options?.social;
  const ask = (id: number, label: string): ReactNode => (
    <ConfirmDialog endpoint={unlinkAccount} input={{ id }} okText={t('unlink')} danger>
      {t('unlinkAsk', { label })}
    </ConfirmDialog>
  );
  return (
    <Card title={t('links')} extra={provider && <Button onClick={link}>{t('link', { provider })}</Button>}>
      <Flex vertical gap="small">
        {options && !links.length && (
          <Typography.Text type="secondary">{t(provider ? 'noLinks' : 'noProvider')}</Typography.Text>
        )}
        {links.map(({ id, label, linkedAt }) => (
          <Flex key={id} gap="small" align="center" wrap>
            <Typography.Text>{label}</Typography.Text>
            <Typography.Text type="secondary">{t('linkedAt', { time: dateMinute(linkedAt) })}</Typography.Text>
            <Button type="link" size="small" danger onClick={() => dialog.show(ask(id, label))}>
              {t('unlink')}
            </Button>
          </Flex>
        ))}
      </Flex>
      {dialog.element}
    </Card>
  );
}
