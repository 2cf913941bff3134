import iconv from 'iconv-lite';

/** The longer marks come first, because UTF-32's begins with UTF-16's. */
const BYTE_ORDER_MARKS = [
  ['fffe0000', 'utf32le'],
  ['0000feff', 'utf32be'],
  ['efbbbf', 'utf8'],
  ['fffe', 'utf16le'],
  ['feff', 'utf16be'],
  ['84319533', 'gb18030'],
] as const;

const SAMPLE_BYTES = 64 * 1024;

function count(text: string, pattern: RegExp): number {
  let found = 0;
  for (const _ of text.matchAll(pattern)) found++;
  return found;
}

/** Digits and separators have a zero byte in UTF-16, always on the same side. */
function unmarkedUtf16(bytes: Buffer): 'utf16le' | 'utf16be' | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(even - odd) < sample.length / 10) return undefined;
  return odd > even ? 'utf16le' : 'utf16be';
}

/** A few Chinese names in GB18030 can happen to be valid UTF-8, as runs of odd letters that are part of no word. */
function isChineseByChance(raw: string): boolean {
  const runs = raw.match(/[a-z]?[\x80-\xFF]+[a-z]?/gi) ?? [];
  return runs.length > 0 && runs.every((run) => /^(?:[\xC2-\xDF][\xA1-\xBF]){2,}$/.test(run));
}

function encodingOf(bytes: Buffer): 'utf32le' | 'utf32be' | 'utf16le' | 'utf16be' | 'utf8' | 'gb18030' | 'win1252' {
  const opening = bytes.toString('hex', 0, 4);
  const known = BYTE_ORDER_MARKS.find(([mark]) => opening.startsWith(mark))?.[1] ?? unmarkedUtf16(bytes);
  if (known) return known;

  const raw = bytes.toString('latin1');
  if (isChineseByChance(raw)) return 'gb18030';

  // One damaged character must not garble the rest: only its own cell is refused.
  const asUtf8 = bytes.toString('utf8');
  if (count(asUtf8, /\uFFFD/g) <= count(asUtf8, /\P{ASCII}/gu) / 10) return 'utf8';

  // Everyday Chinese has two high bytes to a character. A Western accent is one, between plain letters.
  return count(raw, /[\xA1-\xFE]{2}/g) * 4 >= count(raw, /[\x80-\xFF]/g) ? 'gb18030' : 'win1252';
}

/** A text file's content, whichever way Windows, a Mac or a spreadsheet saved it. */
export function decodeText(bytes: Buffer): string {
  // Files that were joined have a mark at each seam.
  return iconv.decode(bytes, encodingOf(bytes)).replaceAll('\uFEFF', '');
}
