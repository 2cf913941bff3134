import * as z from 'zod';
import { folded } from './fields';
import { says } from './text';

const WRONG_PHONE = says({ zh: '请输入正确的手机号', en: 'Please enter the correct mobile phone number' });

/** Drops `+86`, spaces and dashes, and folds full-width digits. */
export function plainPhone(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\-‐-―()]/g, '')
    .replace(/^(\+|00)?86(?=\d{11}$)/, '');
}

/** A mainland mobile number. */
export const Phone = folded(30)
  .overwrite(plainPhone)
  .refine((phone) => /^1\d{10}$/.test(phone), WRONG_PHONE);

/** In an edit, the masked phone that the API showed is allowed too, and leaves the real one intact. */
export const PhoneOrMask = folded(30)
  .overwrite(plainPhone)
  .refine((phone) => /^1\d{2}(\d{4}|\*{4})\d{4}$/.test(phone), WRONG_PHONE);

export const Password = z
  .string()
  .max(128)
  .refine(
    (password) => password.length >= 6,
    says({ zh: '密码不能少于6位', en: 'The password cannot be less than 6 digits' }),
  );

/** The last segment of a pile's address, and its user name. Codes that differ only in case are one pile. */
export const PileCode = folded(48).refine(
  (code) => /^[A-Za-z0-9][\w.*=+|@-]*$/.test(code),
  says({
    zh: '须以字母或数字开头，只能包含字母、数字和 . _ - * = + | @',
    en: 'Must start with a letter or digit, and hold only letters, digits and . _ - * = + | @',
  }),
);

/** A pile's key is stored under a fast hash, which is safe only if it is at least this long. */
export const SAFE_PILE_KEY_LENGTH = 16;

/** Some piles leave the factory with a key of 8 digits, and must connect before they can be given a better one. */
export const PileKey = z
  .string()
  .min(8)
  .max(64)
  .refine(
    (key) => /^[\x20-\x7e]*$/.test(key),
    says({ zh: '只能包含英文字母、数字和符号', en: 'May hold only ASCII letters, digits and signs' }),
  );

export const CardTag = folded(36)
  .toUpperCase()
  .refine(
    (tag) => /^[\x21-\x7e]+$/.test(tag),
    says({
      zh: '只能包含英文字母、数字和符号，不含空格',
      en: 'May hold only ASCII letters, digits and signs, with no spaces',
    }),
  );

/** A six-digit administrative division code, of a province, a city or a district. */
export const RegionCode = folded(6).refine(
  (code) => /^\d{6}$/.test(code),
  says({ zh: '须为 6 位行政区划代码', en: 'Must be a six-digit division code' }),
);

export const Vin = folded(30)
  .toUpperCase()
  .refine(
    (vin) => /^[A-HJ-NPR-Z\d]{17}$/.test(vin),
    says({ zh: '车架号须为 17 位，且不含 I、O、Q', en: 'A VIN has 17 characters, without I, O or Q' }),
  );

const VIN_WEIGHTS = [8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2];
/** A character's position here, modulo 10, is its value. */
const VIN_VALUES = '0123456789.ABCDEFGH..JKLMN.P.R..STUVWXYZ';

/** What the ninth character of a VIN should be. */
export function vinCheckDigit(vin: string): string {
  const sum = VIN_WEIGHTS.reduce((total, weight, i) => total + weight * (VIN_VALUES.indexOf(vin.charAt(i)) % 10), 0);
  return '0123456789X'.charAt(sum % 11);
}

/** The energy letter comes first on a small vehicle's plate, and last on a large one's. */
const NEW_ENERGY_PLATE =
  /^[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z]([A-HJK][A-HJ-NP-Z\d]\d{4}|\d{5}[A-HJK])$/;

export const Plate = folded(20)
  .toUpperCase()
  .overwrite((typed) => typed.replace(/[\s·•.-]/g, ''))
  .refine(
    (plate) => NEW_ENERGY_PLATE.test(plate),
    says({ zh: '须为 8 位新能源车牌，如 鄂AD12345', en: 'Must be an 8-character new-energy plate, such as 鄂AD12345' }),
  );

/** Drops spaces, dashes and the `F` with which modems pad a 19-digit number. */
export function plainIccid(typed: string): string {
  return typed
    .toUpperCase()
    .replace(/[\s-]/g, '')
    .replace(/(?<=^.{19})F$/, '');
}

/** A SIM card's number. China Mobile's may hold letters. */
export const Iccid = folded(40)
  .overwrite(plainIccid)
  .refine(
    (iccid) => /^89[\dA-Z]{17,18}$/.test(iccid),
    says({ zh: 'ICCID 须以 89 开头，共 19 或 20 位', en: 'An ICCID starts with 89, and has 19 or 20 characters' }),
  );

export function hasCheckDigit(vin: string): boolean {
  return vin.charAt(8) === vinCheckDigit(vin);
}
