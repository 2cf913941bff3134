import 'dayjs/locale/zh-cn';
import 'virtual:menu-icons';
import { QueryClientProvider } from '@tanstack/react-query';
import { Button } from 'antd';
import { type ReactElement, useEffect } from 'react';
import { queryClient } from '../kit/api/cache';
import { config } from '../kit/config';
import { EntranceFrame } from '../kit/entrance/EntranceFrame';
import LiveBadges from '../kit/LiveBadges';
import { endSession, useSession } from '../kit/session';
import { getToken } from '../kit/token';
import { Layout } from './layout/Layout';
import { watchLiveHints } from './live';
import { logOut, refreshAccount } from './router/account';
import { useScreen } from './router/guard';
import { useText } from './text';

function AwaitingApproval(): ReactElement {
  const t = useText();
  const username = useSession((session) => session.username);
  return (
    <EntranceFrame title={t('unapproved')} subtitle={t('unapprovedAdvice', { username })}>
      <Button size="large" block onClick={logOut}>
        {t('logOut')}
      </Button>
    </EntranceFrame>
  );
}

/** Signing out, or in as someone else, in another browser tab takes effect here too. */
function watchSignInOfOtherTabs(): () => void {
  function onStorage({ key }: StorageEvent): void {
    if (key !== null && key !== config.tokenKey) return;
    if (getToken()) void refreshAccount();
    else endSession();
  }
  window.addEventListener('storage', onStorage);
  return () => window.removeEventListener('storage', onStorage);
}

/** The part of the console that needs the routes to be loaded. A route whose `component` is `Layout` means this. */
export default function Workspace(): ReactElement {
  const screen = useScreen(({ kind }) => kind);
  const isSignedIn = useSession(({ id }) => id !== null);
  useEffect(() => (isSignedIn ? watchSignInOfOtherTabs() : undefined), [isSignedIn]);
  useEffect(() => (isSignedIn ? watchLiveHints() : undefined), [isSignedIn]);

  return (
    <QueryClientProvider client={queryClient}>
      {screen === 'unapproved' ? <AwaitingApproval /> : <Layout isShown={screen === 'layout'} />}
      {isSignedIn && <LiveBadges />}
    </QueryClientProvider>
  );
}
