import { Alert, Form, Input, Skeleton } from 'antd';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { register } from '../../../../contract/accounts/sign-in';
import type { InputOf } from '../../../../contract/kernel/endpoint';
import { Phone } from '../../../../contract/kernel/formats';
import { NewPasswordInput } from '../../../kit/account/NewPasswordInput';
import { type ApiError, call } from '../../../kit/api/client';
import { EntranceFrame } from '../../../kit/entrance/EntranceFrame';
import { enterConsole } from '../../../kit/entrance/enter';
import { useSignInOptions } from '../../../kit/entrance/options';
import { Icon } from '../../../kit/icons/Icon';
import { FormEnd, PasswordField } from '../login/FormEnd';
import styles from '../login/login.module.css';
import { UsernameField } from '../login/UsernameField';
import { PhoneCodeField } from './PhoneCodeField';
import { useText } from './text';

type Application = InputOf<typeof register>;

function RegisterForm({ needsCode }: { needsCode: boolean }): ReactNode {
  const t = useText();
  const [form] = Form.useForm<Application>();
  const username = Form.useWatch('username', form) ?? '';
  const [failure, setFailure] = useState('');
  const [busy, setBusy] = useState(false);

  function showFailure({ fields, message }: ApiError): void {
    const faults = Object.entries(fields ?? {}).map(([name, fault]) => ({
      name: name as keyof Application,
      errors: [fault],
    }));
    form.setFields(faults);
    setFailure(faults.length ? '' : message);
  }

  async function submit(application: Application): Promise<void> {
    if (busy) return;
    setBusy(true);
    await call(register, application, { quiet: true })
      .then((data) => enterConsole(data))
      .catch(showFailure);
    setBusy(false);
  }

  async function checkPhone(_: unknown, phone?: string): Promise<void> {
    if (!Phone.safeParse(phone).success) throw new Error(t(phone ? 'phoneWrong' : 'phoneEmpty'));
  }

  return (
    <Form form={form} name="register" layout="vertical" size="large" requiredMark={false} onFinish={submit}>
      <UsernameField />
      <Form.Item name="phone" label={t('phone')} rules={[{ validator: checkPhone }]}>
        <Input prefix={<Icon name="smartphone-line" />} autoComplete="tel" inputMode="tel" maxLength={30} />
      </Form.Item>
      {needsCode && <PhoneCodeField onSend={() => setFailure('')} onFailure={showFailure} />}
      <PasswordField>
        <NewPasswordInput prefix={<Icon name="lock-line" />} username={username} />
      </PasswordField>
      <FormEnd failure={failure} busy={busy}>
        {t('submit')}
      </FormEnd>
    </Form>
  );
}

export default function RegisterPage(): ReactNode {
  const t = useText();
  const { options, error } = useSignInOptions();
  return (
    <EntranceFrame title={t('title')} subtitle={t('subtitle')}>
      {error && <Alert type="error" title={error.message} showIcon />}
      {!options && !error && <Skeleton active />}
      {options?.registration === false && <Alert type="info" title={t('closed')} showIcon />}
      {options?.registration && <RegisterForm needsCode={options.phoneCode} />}
      <div className={styles.others}>
        <p>
          {t('haveAccount')}
          <Link to="/login">{t('signIn')}</Link>
        </p>
      </div>
    </EntranceFrame>
  );
}
