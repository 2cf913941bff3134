import { startSocialLogin } from '../../../contract/accounts/sign-in';
import { call } from '../api/client';

const STORED_AS = 'homepile-social';

interface SocialIntent {
  /** Sign in, or link the identity to the account that is signed in. */
  purpose: 'signIn' | 'link';
  /** The page to end on. */
  redirect?: string | null;
}

type PendingSignIn = SocialIntent & { state: string; verifier: string };

/** Leaves for the OpenID provider, which sends the browser back to the callback page. */
export async function goToProvider(intent: SocialIntent): Promise<void> {
  const { url, state, verifier } = await call(startSocialLogin, undefined, { quiet: true });
  sessionStorage.setItem(STORED_AS, JSON.stringify({ ...intent, state, verifier } satisfies PendingSignIn));
  location.assign(url);
}

/**
 * Takes, once, the sign-in that this browser tab began with this `state`.
 * A callback link from anyone else matches none.
 */
export function takePendingSignIn(state: string | null): PendingSignIn | undefined {
  const pending: PendingSignIn | null = JSON.parse(sessionStorage.getItem(STORED_AS) ?? 'null');
  sessionStorage.removeItem(STORED_AS);
  return pending?.state === state ? pending : undefined;
}
