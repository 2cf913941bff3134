import iconv from 'iconv-lite';
import { detect } from 'jschardet';
import type { Encoding } from '../../../../contract/imports/imports';

/**
 * The encodings that jschardet may guess, by its names for them. Big5 can only be chosen: as a candidate it wins
 * over GB18030 in many files that have little Chinese.
 */
const GUESSABLE: Record<string, Encoding> = {
  // jschardet reads only the first 200,000 bytes, so a file that it calls ASCII may have other characters later.
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'UTF-8-SIG': 'utf-8',
  GB18030: 'gb18030',
  'Windows-1252': 'windows-1252',
  'UTF-16': 'utf-16',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'UTF-32': 'utf-32',
};

/** A file's text, in the chosen encoding or else the guessed one. Undefined when it does not look like text. */
export function decodeText(bytes: Buffer, chosen?: Encoding): { text: string; encoding: Encoding } | undefined {
  const encoding = chosen ?? GUESSABLE[detect(bytes, { detectEncodings: Object.keys(GUESSABLE) }).encoding ?? ''];
  return encoding && { text: iconv.decode(bytes, encoding), encoding };
}
