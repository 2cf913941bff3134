import { Alert, Button, Flex, Form, Spin } from 'antd';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useSearchParams } from 'react-router';
import { linkAccount } from '../../../../contract/accounts/profile';
import { socialLogin } from '../../../../contract/accounts/sign-in';
import { callForReply } from '../../../kit/api/client';
import { ApiError } from '../../../kit/api/reply';
import { sendCredentials } from '../../../kit/entrance/credentials';
import { EntranceFrame } from '../../../kit/entrance/EntranceFrame';
import { enterConsole } from '../../../kit/entrance/enter';
import { takePendingSignIn } from '../../../kit/entrance/social';
import { message } from '../../../kit/feedback';
import { navigate } from '../../../kit/location';
import { FormEnd } from '../login/FormEnd';
import { OtpField } from '../login/OtpField';
import { useText } from './text';

/** A sign-in that the provider has vouched for, and that awaits the account's second factor. */
interface SecondStep {
  ticket: string;
  redirect: string | null | undefined;
}

async function finishSignIn(query: URLSearchParams): Promise<SecondStep | undefined> {
  const pending = takePendingSignIn(query.get('state'));
  if (!pending) throw new Error(useText.now('unknown'));
  if (query.has('error')) throw new Error(useText.now('declined'));
  const { code, iss } = Object.fromEntries(query);
  const { purpose, redirect, state, verifier } = pending;
  const proof = { code, iss, state, verifier };
  if (purpose === 'link') {
    message.success((await callForReply(linkAccount, proof, { quiet: true })).msg);
    navigate(redirect ?? '/', { replace: true });
    return undefined;
  }
  try {
    enterConsole(await sendCredentials(socialLogin, proof), { social: true, redirect });
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError) || error.reason !== 'otpRequired') throw error;
    return { ticket: (error.data as SecondStep).ticket, redirect };
  }
}

function OtpForm({ ticket, redirect }: SecondStep): ReactNode {
  const t = useText();
  const [failure, setFailure] = useState('');
  const [busy, setBusy] = useState(false);
  async function submit({ otp }: { otp: string }): Promise<void> {
    setBusy(true);
    await sendCredentials(socialLogin, { ticket, otp })
      .then((data) => enterConsole(data, { social: true, redirect }))
      .catch((error: Error) => setFailure(error.message));
    setBusy(false);
  }
  return (
    <Form name="secondStep" layout="vertical" size="large" requiredMark={false} onFinish={submit}>
      <OtpField />
      <FormEnd failure={failure} busy={busy}>
        {t('signIn')}
      </FormEnd>
    </Form>
  );
}

/** Where the OpenID provider sends the browser back to. */
export default function CallbackPage(): ReactNode {
  const t = useText();
  const [query] = useSearchParams();
  const [failure, setFailure] = useState('');
  const [secondStep, setSecondStep] = useState<SecondStep>();
  const hasBegun = useRef(false);
  useEffect(() => {
    // The provider takes a code only once.
    if (!hasBegun.current) finishSignIn(query).then(setSecondStep, (error: Error) => setFailure(error.message));
    hasBegun.current = true;
  }, [query]);

  const isWorking = !failure && !secondStep;
  return (
    <EntranceFrame title={t('title')} subtitle={isWorking ? t('working') : undefined}>
      {isWorking ? (
        <Spin size="large" />
      ) : (
        <Flex vertical gap="large">
          {secondStep ? <OtpForm {...secondStep} /> : <Alert type="error" title={failure} showIcon />}
          <Button type={secondStep ? 'link' : 'primary'} size="large" onClick={() => navigate('/', { replace: true })}>
            {t('back')}
          </Button>
        </Flex>
      )}
    </EntranceFrame>
  );
}
