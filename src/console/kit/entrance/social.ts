import { startSocialLogin } from '../../../contract/accounts/sign-in';
import { call } from '../api/client';

const STORED_AS = 'homepile-social';

interface Errand {
  /** Sign in, or link the identity to the account that is signed in. */
  purpose: 'signIn' | 'link';
  /** The page to end on. */
  redirect?: string | null;
}

type Trip = Errand & { state: string; verifier: string };

/** Leaves for the OpenID provider, which sends the browser back to the callback page. */
export async function goToProvider(errand: Errand): Promise<void> {
  const { url, state, verifier } = await call(startSocialLogin, undefined, { quiet: true });
  sessionStorage.setItem(STORED_AS, JSON.stringify({ ...errand, state, verifier } satisfies Trip));
  location.assign(url);
}

/** The trip that this browser tab began with this state, once. A link from anyone else finds none. */
export function takeTrip(state: string | null): Trip | undefined {
  const trip: Trip | null = JSON.parse(sessionStorage.getItem(STORED_AS) ?? 'null');
  sessionStorage.removeItem(STORED_AS);
  return trip?.state === state ? trip : undefined;
}
