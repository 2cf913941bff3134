import type { ConnectionRefusal } from '../../../contract/commands/maintenance';
import type { RegisteredPile } from '../port';

type Protocol = RegisteredPile['protocol'];

const MAX_CODE_LENGTH = 48;
const HEX_KEY = /^([\da-f]{2})+$/i;

/** The pile's code is the last segment of the path, whatever comes before or after it. */
export function codeInUrl(url: string): string | undefined {
  const segment = url.split('?')[0]?.split('/').findLast(Boolean) ?? '';
  try {
    const code = decodeURIComponent(segment);
    return code.length <= MAX_CODE_LENGTH && !code.includes('\0') ? code : undefined;
  } catch {
    return undefined;
  }
}

/** The key in a Basic authorization. The user name must be the pile's code. */
export function basicAuthKey(code: string, authorization: string | undefined): Buffer | undefined {
  const credentials = Buffer.from(/^Basic +(\S+)$/i.exec(authorization ?? '')?.[1] ?? '', 'base64');
  const colon = credentials.indexOf(':');
  const isOwn = colon >= 0 && credentials.subarray(0, colon).toString().toLowerCase() === code.toLowerCase();
  return isOwn ? credentials.subarray(colon + 1) : undefined;
}

export function isAuthentic(pile: RegisteredPile, authorization: string | undefined): boolean {
  const key = basicAuthKey(pile.code, authorization);
  if (!key) return false;

  // OCPP 1.6 sets a key as hex. Some chargers then send the bytes, and some the hex text.
  const [text, hex] = [key.toString('latin1'), key.toString('hex')];
  const spellings = [key, Buffer.from(hex), Buffer.from(hex.toUpperCase())];
  if (HEX_KEY.test(text)) spellings.push(Buffer.from(text, 'hex'));
  return spellings.some((spelling) => pile.hasKey(spelling));
}

/** What is wrong with an authorization that is not authentic. */
export function whyRefused({ code }: RegisteredPile, authorization: string | undefined): ConnectionRefusal {
  if (!authorization) return 'noKey';
  return basicAuthKey(code, authorization) ? 'wrongKey' : 'wrongUser';
}

/** The subprotocol picks the version. A pile that offers none speaks the one it is registered with. */
export function chooseProtocol(
  registered: Protocol | undefined,
  header: string | undefined,
  spoken: Protocol[],
): Protocol | undefined {
  const offered = (header ?? '').split(',').flatMap((name) => name.trim() || []);
  const candidates = offered.length
    ? offered.flatMap((name) => spoken.filter((known) => known === name))
    : spoken.filter((name) => name === registered);
  return candidates.find((name) => name === registered) ?? candidates[0];
}
