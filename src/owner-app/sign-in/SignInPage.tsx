import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { holdToken, useSend } from '../kit/api';
import { language, t, useDevice } from '../kit/device';
import { Form } from '../kit/form';
import { Card, Screen } from '../kit/layout';
import { ServicePhone } from '../kit/ServicePhone';
import { SignInForm } from './SignInForm';
import { wechatTicket } from './wechat';

export function LanguageButton(): ReactNode {
  return (
    <button
      type="button"
      className="plain"
      onClick={() => useDevice.setState({ language: language() === 'zh' ? 'en' : 'zh' })}
    >
      {t('English', '中文')}
    </button>
  );
}

export function SignInPage(): ReactNode {
  return (
    <Screen title={t('我的充电桩', 'My pile')} aside={<LanguageButton />}>
      <Card>
        <SignInForm />
      </Card>
      <ServicePhone />
    </Screen>
  );
}

/** It waits for a press, so that a preview of the link does not use it up. */
export function LinkPage(): ReactNode {
  const { secret = '' } = useParams();
  const navigate = useNavigate();
  const signingIn = useSend('linkSignIn', ({ token }) => {
    holdToken(token);
    navigate('/', { replace: true });
  });
  return (
    <Screen title={t('我的充电桩', 'My pile')} back="/" aside={<LanguageButton />}>
      <Card>
        <Form
          doing={signingIn}
          label={t('在这台手机上登录', 'Sign in on this phone')}
          onSubmit={() => signingIn.mutate({ secret, ticket: wechatTicket() })}
        >
          <p>
            {t(
              '这个链接只能用一次。登录后，这台手机会一直保持登录',
              'This link works once. The phone then stays signed in',
            )}
          </p>
        </Form>
      </Card>
      <ServicePhone />
    </Screen>
  );
}
