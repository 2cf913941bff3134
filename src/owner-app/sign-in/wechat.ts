import { useEffect, useState } from 'react';
import { holdToken, send } from '../kit/api';
import { useDevice } from '../kit/device';

// Inside WeChat, someone who is not signed in is sent to WeChat and back, once in each visit.

const [TRIP, TICKET] = ['homepile-wechat-trip', 'homepile-wechat-ticket'];

/** Sent along with the next sign-in, after which WeChat alone is enough. */
export const wechatTicket = (): string | undefined => sessionStorage.getItem(TICKET) ?? undefined;

export const isInWechat = (): boolean => navigator.userAgent.includes('MicroMessenger');

async function comeBack(code: string, state: string | null): Promise<void> {
  const trip = JSON.parse(sessionStorage.getItem(TRIP) ?? '{}');
  history.replaceState(null, '', location.pathname + (trip.hash ?? ''));
  dispatchEvent(new PopStateEvent('popstate'));
  // A code that this browser did not ask for would sign it in as someone else.
  if (!state || state !== trip.state) return;
  // If WeChat fails, the other ways to sign in are still there.
  const { token, ticket } = await send('wechatSignIn', { code }).catch(() => ({ token: null, ticket: null }));
  if (token) holdToken(token);
  if (ticket) sessionStorage.setItem(TICKET, ticket);
}

function setOut(wechatUrl: string): Promise<never> {
  const state = crypto.getRandomValues(new Uint32Array(4)).join('');
  sessionStorage.setItem(TRIP, JSON.stringify({ state, hash: location.hash }));
  // WeChat wants its parameters in this order.
  const query = new URLSearchParams({
    redirect_uri: location.origin + location.pathname,
    response_type: 'code',
    scope: 'snsapi_base',
    state,
  });
  location.replace(`${wechatUrl}&${query}#wechat_redirect`);
  return new Promise(() => {});
}

let journey: Promise<void> | undefined;

async function travel(wechatUrl: string): Promise<void> {
  const query = new URLSearchParams(location.search);
  const code = query.get('code');
  if (code) await comeBack(code, query.get('state'));
  else if (!useDevice.getState().token && !sessionStorage.getItem(TRIP)) await setOut(wechatUrl);
}

/** True while that is under way. */
export function useWechatSignIn(wechatUrl: string | null): boolean {
  const [isAway, setAway] = useState(!!wechatUrl && isInWechat());
  useEffect(() => {
    if (!wechatUrl || !isAway) return;
    journey ??= travel(wechatUrl);
    journey.then(() => setAway(false));
  }, [wechatUrl, isAway]);
  return isAway;
}
