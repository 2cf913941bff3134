import type { Endpoint, Envelope, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { config } from '../config';
import { logError } from '../error-log';
import { behindMask, showError } from '../feedback';
import { navigate } from '../location';
import { endSession, useDutyRefusals, useSession, useSessionNumber, useSignOutReason } from '../session';
import { getToken } from '../token';
import { replaceToken } from './refresh';
import { ApiError } from './reply';
import { type SendOptions, send } from './transport';

export { ApiError };

export interface CallOptions extends SendOptions {
  /** The caller shows any failure itself. A forbidden read still goes to the 403 page. */
  quiet?: boolean;
  /** The user did not ask for this call, so its failure is not shown, unless the sign-in has ended. */
  background?: boolean;
  /** Covers the console until the reply. On by default for saves. */
  mask?: boolean;
}

const SAVES = /\/(doEdit|doAdd)$/;
const postsInFlight = new Map<string, Promise<Envelope>>();

/** Sends with the current token, and once more after replacing it if it has expired. */
async function sendSignedIn(endpoint: Endpoint, input: unknown, options: CallOptions): Promise<Envelope> {
  const session = useSessionNumber.getState();
  const token = getToken();
  try {
    return await send(endpoint, input, token, options);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 402 && token)) throw error;
    await replaceToken(token);
    if (session !== useSessionNumber.getState()) throw error;
    return send(endpoint, input, getToken(), options);
  }
}

/** Visitors and the virtual administrator were never signed in, so a 401 has nothing to end. */
function isBrowsingWithoutToken(): boolean {
  return (config.supportVisit || !config.loginInterception) && !getToken() && useSession.getState().id === null;
}

function handleFailure(error: ApiError, { access, method }: Endpoint, { quiet, background }: CallOptions): void {
  const needsAccount = access !== 'public';
  if (needsAccount && (error.status === 401 || error.status === 402)) {
    if (isBrowsingWithoutToken()) return;
    if ((error.data as { endedBy?: string } | null)?.endedBy) useSignOutReason.setState(error.message, true);
    else showError(error.message);
    endSession();
    return;
  }
  if (error.reason === 'passwordChangeDue' || error.reason === 'secondFactorDue') {
    if (!useSession.getState().duty) useDutyRefusals.setState((count) => count + 1, true);
    return;
  }
  // A form shows its own refusal. Going to the 403 page would hide what was typed.
  const isShownByForm = quiet && method === 'POST' && error.status < 500;
  if (background || isShownByForm) return;
  if (needsAccount && error.status === 403) {
    navigate('/403');
    return;
  }
  if (!quiet) showError(error.message);
  logError(error);
}

async function attempt(endpoint: Endpoint, input: unknown, options: CallOptions): Promise<Envelope> {
  const session = useSessionNumber.getState();
  try {
    return await sendSignedIn(endpoint, input, options);
  } catch (error) {
    if (error instanceof ApiError && session === useSessionNumber.getState()) handleFailure(error, endpoint, options);
    throw error;
  }
}

/** Like `call`, but gives the server's `msg` too. */
export function callForReply<E extends Endpoint>(
  endpoint: E,
  input?: InputOf<E> | FormData,
  options: CallOptions = {},
): Promise<Envelope<OutputOf<E>>> {
  const isPlainPost = endpoint.method === 'POST' && !(input instanceof FormData) && !options.signal;
  const isSave = SAVES.test(endpoint.path) && !(input instanceof FormData);
  const key = isPlainPost ? JSON.stringify([useSessionNumber.getState(), endpoint.path, input]) : '';
  // A double click acts once: the same call, while it is in flight, shares the first one's reply.
  let reply = postsInFlight.get(key);
  if (!reply) {
    reply = attempt(endpoint, input, options).finally(() => postsInFlight.delete(key));
    if (isPlainPost) postsInFlight.set(key, reply);
  }
  return ((options.mask ?? isSave) ? behindMask(reply) : reply) as Promise<Envelope<OutputOf<E>>>;
}

/** Calls the API and gives the reply's `data`. A failure is shown, unless `quiet`, and thrown as an `ApiError`. */
export async function call<E extends Endpoint>(
  endpoint: E,
  input?: InputOf<E> | FormData,
  options?: CallOptions,
): Promise<OutputOf<E>> {
  return (await callForReply(endpoint, input, options)).data;
}
