import type { Scrub } from '../../../kernel/erasure';
import { HIDDEN } from '../../../kernel/erasure';
import { maskPhone, maskPhonesIn } from '../../../platform/phones';

/** `otherNames` are of people who share a record with the owner: 王芳芳 stays whole when 王芳 is erased. */
export function scrubberOf(phone: string, words: string[], otherNames: string[]): Scrub {
  const spared = otherNames.filter((name) => !words.includes(name));
  const patterns = [...words, ...spared, maskPhone(phone)]
    // One character says nothing about who someone is, and is in too much other text.
    .filter((word) => word.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    // "Li" is not in "limit". Chinese has no such edges between words.
    .map((pattern) => pattern.replace(/^\w/, '(?<![a-z\\d])$&').replace(/\w$/, '$&(?![a-z\\d])'));
  const anyWord = new RegExp(patterns.join('|'), 'gi');
  return (text) => {
    const ownPhoneHidden = maskPhonesIn(text, maskPhone(phone));
    return ownPhoneHidden.replace(anyWord, (word) => (spared.includes(word) ? word : HIDDEN));
  };
}
