import { expireToken } from '../../../../contract/accounts/session';
import { tokenOf } from '../../../http/authenticate';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { expiredToken } from '../../../kernel/refusal';

const SHORT_LIFE_MS = 5000;

/** Part of the showcase. */
export const expiryRoute: Route = handlerRoute(expireToken, (_app, { request }) => {
  // The whole token is known to be one of ours, so the time at its end is true.
  if (Date.now() - Number(tokenOf(request).split('-').at(-1)) > SHORT_LIFE_MS) throw expiredToken();
  return null;
});
