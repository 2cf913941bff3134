import { maskPhone, maskPhonesIn, unmaskPhonesIn } from '../platform/phones';
import { fieldRefusal } from './refusal';

/** Keeps a few leading characters, never more than a third, and hides the length of the rest. */
export function maskAddress(address: string): string {
  const characters = [...address];
  return `${characters.slice(0, Math.min(4, Math.floor(characters.length / 3))).join('')}****`;
}

function isMasked(value: string | null | undefined): boolean {
  return value?.includes('****') ?? false;
}

/**
 * Fields that name a record, a secret or a member of staff. Callers send these back, so they stay whole even if they
 * look like a phone, as a card's number or a user name can.
 */
const IDENTIFIER =
  /^(id|code|tag|vin|serialNumber|key|password|secret|token|uri|url|path|username|account|by|email|roles?|yourIp)$|(Id|Codes?|By|Roles)$/;

function maskWith(value: unknown, field: string, maskText: (text: string, field: string) => string): unknown {
  if (typeof value === 'string') return maskText(value, field);
  if (!value || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => maskWith(item, field, maskText));
  const copy: Record<string, unknown> = {};
  for (const [name, inner] of Object.entries(value)) copy[name] = maskWith(inner, name, maskText);
  return copy;
}

/**
 * Masks what leaves in a reply, an export or a webhook: fields named `phone` and `address`, and phones in any other
 * text. No query needs to do so itself.
 */
export function masked<Data>(data: Data, unmasked: string[] = []): Data {
  return maskWith(data, '', (text, field) => {
    if (!text || unmasked.includes(field)) return text;
    if (field === 'phone') return isMasked(text) ? text : maskPhone(text);
    if (field === 'address') return maskAddress(text);
    return IDENTIFIER.test(field) ? text : maskPhonesIn(text);
  }) as Data;
}

/** For messages, whose keys say what they are about rather than what they hold. */
export function maskTexts<Data>(data: Data): Data {
  return maskWith(data, '', (text) => maskPhonesIn(text)) as Data;
}

/** A resident ID card number is known by the date of birth inside it. */
const ID_NUMBER = /(?<!\d)[1-9]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\d{3}[\dXx](?!\d)/g;
const ID_WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

/** ID card numbers are never stored. Their check digit keeps long order numbers from being taken for one. */
export function withoutIdNumbers(text: string): string {
  return text.replace(ID_NUMBER, (number) => {
    const sum = ID_WEIGHTS.reduce((total, weight, at) => total + weight * Number(number[at]), 0);
    return '10X98765432'[sum % 11] === number.slice(17).toUpperCase() ? '****' : number;
  });
}

/** What to store for an edited phone or address. The mask that was shown leaves the stored value as it is. */
export function unlessMasked<Typed extends string | null | undefined>(
  field: 'phone' | 'address',
  typed: Typed,
  stored: string | null | undefined,
): Typed | undefined {
  if (!isMasked(typed)) return typed;
  if (stored && typed === (field === 'phone' ? maskPhone : maskAddress)(stored)) return undefined;
  const texts = {
    phone: { zh: '请输入完整的手机号', en: 'Enter the whole phone number' },
    address: { zh: '请输入完整的地址', en: 'Enter the whole address' },
  };
  throw fieldRefusal(field, 'masked', texts[field]);
}

/** What to store for an edited text, in which phones were shown masked. */
export function withPhonesBack(field: string, edited: string, stored: string): string {
  const text = unmaskPhonesIn(edited, stored);
  if (text !== undefined) return text;
  throw fieldRefusal(field, 'masked', {
    zh: '原内容里有几个号码脱敏后看起来一样，分不清留下的是哪一个。请输入完整的号码',
    en: 'Several of its phones look the same when masked, so it cannot be told which one you kept. Type it in full',
  });
}
