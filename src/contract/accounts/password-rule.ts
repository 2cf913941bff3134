import type { Text } from '../kernel/text';

const LEAST_LENGTH = 8;
const LEAST_CLASSES = 3;
const CLASSES = [/[a-z]/, /[A-Z]/, /\d/, /[^A-Za-z\d]/];

/** On the scale of `scoreOf`. Below it, a password counts as easy to guess. */
export const FAIR_SCORE = 2;

export const STRONG_PASSWORD_RULE: Text = {
  zh: '至少 8 位，含大写字母、小写字母、数字、符号中的三类，且不含用户名',
  en: 'At least 8 characters, of three kinds among capitals, small letters, digits and signs, and without the user name',
};

export function isStrongPassword(password: string, username: string): boolean {
  // A name of a letter or two is in too many good passwords.
  const holdsName = username.length > 2 && password.toLowerCase().includes(username.toLowerCase());
  const classes = CLASSES.filter((kind) => kind.test(password)).length;
  return [...password].length >= LEAST_LENGTH && classes >= LEAST_CLASSES && !holdsName;
}
