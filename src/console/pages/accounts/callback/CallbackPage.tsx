import { Alert, Button, Flex, Spin } from 'antd';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useSearchParams } from 'react-router';
import { linkAccount } from '../../../../contract/accounts/profile';
import { socialLogin } from '../../../../contract/accounts/sign-in';
import { callForReply } from '../../../kit/api/client';
import { sendCredentials } from '../../../kit/entrance/credentials';
import { EntranceFrame } from '../../../kit/entrance/EntranceFrame';
import { enterConsole } from '../../../kit/entrance/enter';
import { takePendingSignIn } from '../../../kit/entrance/social';
import { message } from '../../../kit/feedback';
import { navigate } from '../../../kit/location';
import { useText } from './text';

async function finishSignIn(query: URLSearchParams): Promise<void> {
  const pending = takePendingSignIn(query.get('state'));
  if (!pending) throw new Error(useText.now('unknown'));
  if (query.has('error')) throw new Error(useText.now('declined'));
  const { code, iss } = Object.fromEntries(query);
  const { purpose, redirect, state, verifier } = pending;
  const proof = { code, iss, state, verifier };
  if (purpose === 'signIn') return enterConsole(await sendCredentials(socialLogin, proof), { social: true, redirect });
  message.success((await callForReply(linkAccount, proof, { quiet: true })).msg);
  navigate(redirect ?? '/', { replace: true });
}

/** Where the OpenID provider sends the browser back to. */
export default function CallbackPage(): ReactNode {
  const t = useText();
  const [query] = useSearchParams();
  const [failure, setFailure] = useState('');
  const hasBegun = useRef(false);
  useEffect(() => {
    // The provider takes a code only once.
    if (!hasBegun.current) finishSignIn(query).catch((error: Error) => setFailure(error.message));
    hasBegun.current = true;
  }, [query]);

  return (
    <EntranceFrame title={t('title')} subtitle={failure ? undefined : t('working')}>
      {failure ? (
        <Flex vertical gap="large">
          <Alert type="error" title={failure} showIcon />
          <Button type="primary" size="large" onClick={() => navigate('/', { replace: true })}>
            {t('back')}
          </Button>
        </Flex>
      ) : (
        <Spin size="large" />
      )}
    </EntranceFrame>
  );
}
