import { lazy, Suspense, useState } from 'react';
import { loadChunk } from '../kit/chunks';
import { useDutyRefusals } from '../kit/session';
import { watchIdleTime } from './idle';
import { Loading } from './Loading';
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

const DutyScreen = lazy(() => loadChunk(() => import('./DutyScreen')));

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

  const idleMinutes = useSession((session) => session.idleMinutes);
  useEffect(() => watchIdleTime(idleMinutes), [idleMinutes]);
  useEffect(() => useDutyRefusals.subscribe(refreshAccount), []);

  // Recovery codes are shown after the duty that led to them is done, so the screen can ask to stay.
  const [isHeld, setHeld] = useState(false);
  const hasDuty = useSession(({ duty }) => duty !== null) || isHeld;
  // A duty that comes up later hides the pages, and leaves what was typed into them.
  const [hasOpened, setOpened] = useState(false);
  if (!hasDuty && !hasOpened) setOpened(true);

  return (
    <QueryClientProvider client={queryClient}>
      {hasDuty && (
        <Suspense fallback={<Loading />}>
          <DutyScreen hold={setHeld} />
        </Suspense>
      )}
      {screen === 'unapproved' && !hasDuty && <AwaitingApproval />}
      {screen !== 'unapproved' && hasOpened && <Layout isShown={screen === 'layout' && !hasDuty} isPaused={hasDuty} />}
      {isSignedIn && !hasDuty && <LiveBadges />}
    </QueryClientProvider>
  );
}
