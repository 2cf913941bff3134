import { Alert, Button, Form, Input } from 'antd';
import { type ReactElement, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { ApiError } from '../../../kit/api/reply';
import { loadChunk } from '../../../kit/chunks';
import { EntranceFrame } from '../../../kit/entrance/EntranceFrame';
import { enterConsole } from '../../../kit/entrance/enter';
import { useSignInOptions } from '../../../kit/entrance/options';
import { Icon } from '../../../kit/icons/Icon';
import { useSignOutReason } from '../../../kit/session';
import { FormEnd, PasswordField } from './FormEnd';
import styles from './login.module.css';
import { OtpField } from './OtpField';
import { useText } from './text';
import { UsernameField } from './UsernameField';

interface Credentials {
  username: string;
  password: string;
  otp?: string;
}

export default function LoginPage(): ReactElement {
  const t = useText();
  const [failure, setFailure] = useState('');
  const [busy, setBusy] = useState(false);
  const [needsOtp, setNeedsOtp] = useState(false);
  const signOutReason = useSignOutReason();

  const { options } = useSignInOptions();
  const [query] = useSearchParams();

  async function attempt(work: () => Promise<void>): Promise<void> {
    if (busy) return;
    setBusy(true);
    setFailure('');
    await work().catch((error: ApiError) =>
      error.reason === 'otpRequired' ? setNeedsOtp(true) : setFailure(error.message),
    );
    setBusy(false);
  }

  // Both ways of signing in are imported on use: they pull in the contract and zod, which the first paint does not
  // need.
  async function withPassword(credentials: Credentials): Promise<void> {
    const { sendPassword } = await loadChunk(() => import('../../../kit/entrance/credentials'));
    enterConsole(await sendPassword(credentials));
  }

  async function withProvider(): Promise<void> {
    const { goToProvider } = await loadChunk(() => import('../../../kit/entrance/social'));
    await goToProvider({ purpose: 'signIn', redirect: query.get('redirect') });
  }

  return (
    <EntranceFrame title={t('title')} subtitle={t('subtitle')}>
      <Form<Credentials>
        name="login"
        layout="vertical"
        size="large"
        requiredMark={false}
        onValuesChange={(changed) => 'username' in changed && setNeedsOtp(false)}
        onFinish={(credentials) => attempt(() => withPassword(credentials))}
      >
        {signOutReason && !failure && (
          <Form.Item>
            <Alert type="info" title={signOutReason} showIcon />
          </Form.Item>
        )}
        <UsernameField />
        <PasswordField>
          <Input.Password prefix={<Icon name="lock-line" />} autoComplete="current-password" maxLength={128} />
        </PasswordField>
        {needsOtp && <OtpField />}
        <FormEnd failure={failure} busy={busy}>
          {t('submit')}
        </FormEnd>
      </Form>
      <div className={styles.others}>
        {options?.social && (
          <Button size="large" icon={<Icon name="shield-user-line" />} onClick={() => attempt(withProvider)} block>
            {t('social', { provider: options.social })}
          </Button>
        )}
        {options?.registration && (
          <p>
            {t('noAccount')}
            <Link to="/register">{t('register')}</Link>
          </p>
        )}
      </div>
    </EntranceFrame>
  );
}
