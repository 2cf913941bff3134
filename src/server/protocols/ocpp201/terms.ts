import type { OCPP20 } from 'typed-ocpp';
import { expiryOf } from '../ocpp-j/cards';
import type { Fields } from '../ocpp-j/fields';
import type { TagAnswer, Verdict } from '../port';

const MAX_EVSE = 99;

type TokenInfo = OCPP20.AuthorizeResponse['idTokenInfo'];

const TOKEN_STATUSES: Record<Verdict, TokenInfo['status']> = {
  accepted: 'Accepted',
  blocked: 'Blocked',
  expired: 'Expired',
  unknown: 'Unknown',
};

export function tokenInfo({ verdict, terms }: TagAnswer): TokenInfo {
  return {
    status: TOKEN_STATUSES[verdict],
    cacheExpiryDateTime: terms && expiryOf(terms),
    groupIdToken: terms?.group ? { idToken: terms.group, type: 'Central' } : undefined,
  };
}

/** Null for a start by button or by plugging in. A card that comes as bare text, as in 1.6, must not pass for that. */
export function tagIn(message: Fields): string | null {
  if (!message.has('idToken')) return message.text('idTag', 36);
  const token = message.object('idToken');
  if (token.text('type', 20)?.toLowerCase() === 'noauthorization') return null;
  return token.has('idToken') || token.has('type') ? token.text('idToken', 36) : message.text('idToken', 36);
}

/** An EVSE charges one car at a time, so it is what we call a connector. 0 is the pile as a whole. */
export function evseIn<Name extends string>(message: Fields<Name>, name: Name): number | null {
  const evse = message.integer(name);
  return evse !== null && evse >= 0 && evse <= MAX_EVSE ? evse : null;
}
