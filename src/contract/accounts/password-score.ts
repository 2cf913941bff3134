import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';

/** What people here build passwords from, which the library's Western lists lack. */
const LOCAL_WORDS = [
  'homepile',
  'chongdian',
  'chongdianzhuang',
  'woaini',
  'mima',
  'nihao',
  'aini',
  '5201314',
  '1314520',
];

/** Judging takes much longer the longer the password is, and the server judges too. */
const MAX_JUDGED = 32;

const zxcvbn = new ZxcvbnFactory({
  dictionary: { ...dictionary, local: LOCAL_WORDS },
  graphs: adjacencyGraphs,
  maxLength: MAX_JUDGED,
});

/** How hard a password is to guess, from 0 to 4. */
export function scoreOf(password: string, username: string): number {
  return zxcvbn.check(password, [username]).score;
}
