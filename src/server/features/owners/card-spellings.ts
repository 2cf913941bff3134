const HEX = /^[0-9A-F]+$/;
/** Chips have ids of 4, 7 or 10 bytes. */
const ID_LENGTHS = [8, 14, 20];
/** Shorter numbers are not a chip's id, and are too easily another card's. */
const SHORTEST = 6;

/**
 * The other ways in which the same chip's id may have been registered, likeliest first. Piles and people add `0x` and
 * separators, and pad it with zeros or drop them. `tag` is in upper case.
 */
export function otherSpellingsOf(tag: string): string[] {
  const plain = tag.replace(/^0X/, '').replace(/[\s:-]/g, '');
  const digits = plain.replace(/^0+/, '');
  if (!HEX.test(plain) || digits.length < SHORTEST) return [];
  const isPadded = (length: number): boolean => plain.length >= 16 && /^0+$/.test(plain.slice(length));
  const ids = [
    plain,
    ...ID_LENGTHS.filter((length) => length >= digits.length).map((length) => digits.padStart(length, '0')),
    digits,
    ...ID_LENGTHS.filter(isPadded).map((length) => plain.slice(0, length)),
  ];
  const separated = [':', '-'].map((mark) => plain.replace(/(..)(?=.)/g, `$1${mark}`));
  return [...new Set([...ids, ...separated])].filter((spelling) => spelling !== tag);
}
