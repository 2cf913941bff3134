import { Alert, Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import { endOwnerDevices, listOwnerDevices, makeSignInLink } from '../../../contract/owner-app/staff';
import type { Owner } from '../../../contract/owners/owners';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { SecretDialog } from '../../kit/dialog/SecretDialog';
import { useDialog } from '../../kit/dialog/use-dialog';
import { Loaded } from '../../kit/display/Loaded';
import { QrCode } from '../../kit/display/QrCode';
import { dateMinute, day } from '../../kit/format';
import { useText } from './text';

function LinkDialog({ link: { url, expiresAt, loopbackOnly } }: { link: OutputOf<typeof makeSignInLink> }): ReactNode {
  const t = useText();
  return (
    <SecretDialog title={t('makeLink')} secret={url}>
      <QrCode value={url} label={t('makeLink')} width={200} />
      {t('linkHelp', { at: dateMinute(expiresAt) })}
      {loopbackOnly && <Alert type="warning" showIcon title={t('loopbackOnly')} />}
    </SecretDialog>
  );
}

/** An owner's sign-ins to the app, on their page. */
export function OwnerDevices({ owner: { id: ownerId, name, erased } }: { owner: Owner }): ReactNode {
  const t = useText();
  const [asking, showing] = [useDialog(), useDialog()];
  const mayManage = useCan()(makeSignInLink) && !erased;
  const query = useApi(listOwnerDevices, { ownerId }, { quiet: true });
  const end = (id?: number): void =>
    asking.show(
      <ConfirmDialog endpoint={endOwnerDevices} input={{ ownerId, id }} okText={t('end')} danger>
        {t(id ? 'askEnd' : 'askEndAll')}
      </ConfirmDialog>,
    );
  const makeLink = (): void =>
    asking.show(
      <ConfirmDialog
        title={t('makeLink')}
        endpoint={makeSignInLink}
        input={{ ownerId }}
        onDone={(link) => showing.show(<LinkDialog link={link} />)}
      >
        {t('askLink', { name })}
      </ConfirmDialog>,
    );
  return (
    <Loaded query={query}>
      {({ isOn, devices }) => (
        <Flex vertical gap="middle">
          {!isOn && <Alert type="info" showIcon title={t('isOff')} />}
          {!devices.length && <Typography.Text type="secondary">{t('noDevices')}</Typography.Text>}
          {devices.map(({ id, system, hasWechat, method, createdAt, usedAt }) => (
            <Flex key={id} gap="small" justify="space-between" align="center">
              <div>
                <strong>
                  {[system ?? t('unknownDevice'), hasWechat && t('withWechat')].filter(Boolean).join(' · ')}
                </strong>
                <div>{t('signedIn', { method: t(method), at: day(createdAt), used: day(usedAt) })}</div>
              </div>
              {mayManage && <Button onClick={() => end(id)}>{t('end')}</Button>}
            </Flex>
          ))}
          {mayManage && (
            <Flex wrap gap="small">
              {isOn && (
                <Button type="primary" onClick={makeLink}>
                  {t('makeLink')}
                </Button>
              )}
              <Button onClick={() => end()}>{t('endAll')}</Button>
            </Flex>
          )}
          {asking.element}
          {showing.element}
        </Flex>
      )}
    </Loaded>
  );
}
