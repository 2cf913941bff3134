import { noteActivity } from '../activity';
import { config } from '../config';
import { notification } from '../feedback';
import { navigate, parsePlace, usePlace } from '../location';
import { resetSession, useSignOutReason } from '../session';
import { setToken, tokenIn } from '../token';
import { greetingAt } from './greeting';
import { useText } from './text';

const NO_RETURN = ['/login', '/register', '/callback', '/403', '/404'];

interface EnterOptions {
  /** Chooses the words for a reply with no token. */
  social?: boolean;
  /** Where to go. By default the `redirect` in the address, or home. */
  redirect?: string | null;
}

/**
 * Adopts the token in the `data` of a sign-in, social sign-in or registration, greets, and opens the console.
 * With no token it throws an error whose message is for the form to show.
 */
export function enterConsole(data: unknown, { social = false, redirect }: EnterOptions = {}): void {
  const t = useText.now;
  const token = tokenIn(data);
  if (!token) throw new Error(t(social ? 'noSocialToken' : 'noToken', { name: config.tokenName }));

  const target = redirect ?? new URLSearchParams(usePlace.getState().search).get('redirect') ?? '/';
  setToken(token);
  resetSession();
  noteActivity();
  useSignOutReason.setState('', true);
  notification.success({
    key: 'greeting',
    title: greetingAt(new Date().getHours()),
    description: t('welcome', { title: t('appTitle') }),
    duration: 3,
  });
  navigate(NO_RETURN.includes(parsePlace(target).pathname) ? '/' : target, { replace: true, state: 'signedIn' });
}
