import type { OCPP20 } from 'typed-ocpp';
import type { Peer } from '../ocpp-j/dialect';
import type { Fields } from '../ocpp-j/fields';
import type { TypedTag } from '../port';
import { tagIn } from './terms';

type Token = OCPP20.AuthorizeRequest['idToken'];

/** The standard's types, less `NoAuthorization`, which is no card. */
const TYPES: Token['type'][] = ['Central', 'eMAID', 'ISO14443', 'ISO15693', 'KeyCode', 'Local', 'MacAddress'];

export function tokenOf({ tag, type }: TypedTag): Token {
  return { idToken: tag, type: type as Token['type'] };
}

/** A pile finds a token in its list by number and type together, so each card's type is noted as the pile names it. */
export async function noteType(pile: Peer, message: Fields): Promise<void> {
  const [tag, named] = [tagIn(message), message.object('idToken').text('type', 20)?.toLowerCase()];
  const type = TYPES.find((each) => each.toLowerCase() === named);
  if (tag && type) await pile.cardSeen({ tag, type });
}
