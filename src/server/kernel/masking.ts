import { plainPhone } from '../../contract/kernel/formats';
import { fieldRefusal } from './refusal';

/** 139****0001 */
export function maskPhone(phone: string): string {
  return `${phone.slice(0, 3)}****${phone.slice(-4)}`;
}

/** Keeps a few leading characters, never more than a third, and hides the length of the rest. */
export function maskAddress(address: string): string {
  const characters = [...address];
  return `${characters.slice(0, Math.min(4, Math.floor(characters.length / 3))).join('')}****`;
}

function isMasked(value: string | null | undefined): boolean {
  return value?.includes('****') ?? false;
}

const PHONE_IN_TEXT =
  /(?<![\d０-９])(?:(?:\+|00)?86[ -]?)?[1１][3-9３-９][\d０-９](?:[ -]?[\d０-９]{4}){2}(?![\d０-９])/g;

/** For free text, such as a note or a reason, into which someone may have typed a phone number. */
export function maskPhonesIn(text: string): string {
  return text.replace(PHONE_IN_TEXT, (typed) => maskPhone(plainPhone(typed)));
}

/** Puts back the phones that `maskPhonesIn` hid, so that saving an edited note leaves them intact. */
export function unmaskPhonesIn(edited: string, stored: string): string {
  const phones = stored.match(PHONE_IN_TEXT) ?? [];
  return phones.reduce((text, phone) => text.replace(maskPhonesIn(phone), phone), edited);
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
