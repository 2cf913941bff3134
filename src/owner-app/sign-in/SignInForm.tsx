import { type ReactNode, useEffect, useState } from 'react';
import { holdToken, useRead, useSend } from '../kit/api';
import { t } from '../kit/device';
import { Field, Form } from '../kit/form';
import { Note } from '../kit/layout';
import { wechatTicket } from './wechat';

function useCountdown(): [number, (seconds: number) => void] {
  const [leftS, setLeftS] = useState(0);
  useEffect(() => {
    const timer = leftS > 0 ? setTimeout(() => setLeftS(leftS - 1), 1000) : undefined;
    return () => clearTimeout(timer);
  }, [leftS]);
  return [leftS, setLeftS];
}

/** `pass` is the sticker or invitation that lets a newcomer in. */
export function SignInForm({ pass }: { pass?: string }): ReactNode {
  const { hasSms, examples = [] } = useRead('about').data ?? {};
  const [phone, setPhone] = useState('');
  const [code, setCode] = useState('');
  const [name, setName] = useState<string>();
  const [leftS, startCountdown] = useCountdown();
  const asking = useSend('sendCode', ({ resendAfterS }) => startCountdown(resendAfterS));
  const signingIn = useSend('signIn', ({ token }) => holdToken(token));
  const isNew = name !== undefined || signingIn.error?.details.reason === 'nameNeeded';
  if (!hasSms)
    return (
      <Note>
        {t('请向客服索取登录链接，打开它即可登录', 'Ask customer service for a sign-in link, and open it')}
        {pass &&
          t(
            '。还不是客户的话，请客服先登记您的手机号，登录后再打开本页',
            '. If you are not a customer yet, have them add you first. Then open this page again',
          )}
      </Note>
    );
  const sentWords = pass
    ? t('验证码已发送，5 分钟内有效', 'A code is on its way. It is good for 5 minutes')
    : t(
        '如果这个号码已登记，验证码已发送，5 分钟内有效',
        'If this number is registered, a code is on its way. It is good for 5 minutes',
      );
  const shownCode = asking.data?.code;
  return (
    <Form
      doing={signingIn}
      label={t('登录', 'Sign in')}
      onSubmit={() => signingIn.mutate({ phone, code, pass, name, ticket: wechatTicket() })}
    >
      {!pass && <p>{t('用装桩时登记的手机号登录', 'Sign in with the phone that your pile is registered to')}</p>}
      <Field
        name="phone"
        label={t('手机号', 'Phone')}
        type="tel"
        autoComplete="tel"
        required
        value={phone}
        onChange={setPhone}
      />
      {examples.length > 0 && !pass && (
        <div className="halves">
          {examples.map(({ role, number }) => (
            <button key={role} type="button" className="plain" onClick={() => [setPhone(number), startCountdown(0)]}>
              {role === 'host' ? t('演示：桩主', 'Demo: a host') : t('演示：邻居', 'Demo: a guest')}
            </button>
          ))}
        </div>
      )}
      <Field
        name="code"
        label={t('验证码', 'Code')}
        inputMode="numeric"
        autoComplete="one-time-code"
        required
        value={code}
        onChange={setCode}
      >
        <button type="button" disabled={leftS > 0 || asking.isPending} onClick={() => asking.mutate({ phone, pass })}>
          {leftS > 0 ? `${leftS} s` : t('获取验证码', 'Send a code')}
        </button>
      </Field>
      {asking.error && <Note tone="bad">{asking.error.message}</Note>}
      {asking.data && (
        <Note tone="good">
          {shownCode ? t(`演示验证码：${shownCode}`, `The demo's code: ${shownCode}`) : sentWords}
        </Note>
      )}
      {isNew && (
        <Field
          name="name"
          label={t('您的称呼', 'Your name')}
          help={t('桩主会看到它', 'The host will see it')}
          required
          maxLength={50}
          value={name ?? ''}
          onChange={setName}
        />
      )}
    </Form>
  );
}
