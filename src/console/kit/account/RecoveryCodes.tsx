import { Alert, Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { download } from '../download';
import { useSession } from '../session';
import { useUnsavedInput } from '../tab';
import styles from './account.module.css';
import { useText } from './text';

export function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone(): void }): ReactNode {
  const t = useText();
  const username = useSession((session) => session.username);
  useUnsavedInput(true);
  const file = (): Blob =>
    new Blob([[`Homepile ${location.host} ${username}`, ...codes, ''].join('\r\n')], { type: 'text/plain' });
  return (
    <Flex vertical gap="middle">
      <Alert type="warning" showIcon title={t('recoveryOnce')} />
      <ul className={styles.codes} aria-label={t('recoveryCodes')}>
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Flex gap="small" justify="end">
        <Button onClick={() => download(file(), `homepile-recovery-${username}.txt`)}>{t('download')}</Button>
        <Button type="primary" onClick={onDone}>
          {t('kept')}
        </Button>
      </Flex>
    </Flex>
  );
}
