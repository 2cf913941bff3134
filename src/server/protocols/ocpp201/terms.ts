import type { OCPP20 } from 'typed-ocpp';
import type { Fields } from '../ocpp-j/fields';
import type { Verdict } from '../port';

const MAX_EVSE = 99;

type TokenInfo = OCPP20.AuthorizeResponse['idTokenInfo'];

const TOKEN_STATUSES: Record<Verdict, TokenInfo['status']> = {
  accepted: 'Accepted',
  blocked: 'Blocked',
  expired: 'Expired',
  unknown: 'Unknown',
};

export function tokenInfo(verdict: Verdict): TokenInfo {
  return { status: TOKEN_STATUSES[verdict] };
}

/** Null for a start by button or by plugging in. */
export function tagIn(token: Fields): string | null {
  return token.text('type', 20)?.toLowerCase() === 'noauthorization' ? null : token.text('idToken', 36);
}

/** An EVSE charges one car at a time, so it is what we call a connector. 0 is the pile as a whole. */
export function evseIn<Name extends string>(message: Fields<Name>, name: Name): number | null {
  const evse = message.integer(name);
  return evse !== null && evse >= 0 && evse <= MAX_EVSE ? evse : null;
}
