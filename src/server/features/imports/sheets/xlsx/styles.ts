import type { Archive } from './archive';
import { type CodeFormat, codeFormatOf } from './number-formats';

/** What a cell style makes of a number. Undefined when it stays a number. */
export type NumberStyle = 'date' | CodeFormat | undefined;

/** The first and last ids of the built-in formats for dates and times: Western, East Asian and Thai. */
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;
const DATE_TOKEN = /^([ymdhse]+|a+|am|pm?)$/;

/** Whether a section of a format has only the letters of a date, once its literal texts and colours are removed. */
function isDateFormat(code: string): boolean {
  const bare = code
    .toLowerCase()
    .replace(/\\.|"[^"]*"/g, ' ')
    .replace(/([smhd]\]?)[.,]0{1,3}/g, '$1')
    .replace(/\[([smhd]{1,2})\]|\[[^\]]*\]/g, '$1');
  return bare.split(';').some((section) => section.match(/[a-z0#?%]+/g)?.every((token) => DATE_TOKEN.test(token)));
}

/** For each cell style, what it shows a number as. Nothing else tells a date or a code from a number. */
export async function readNumberStyles(archive: Archive, path: string): Promise<NumberStyle[]> {
  const ownFormats = new Map<number, NumberStyle>();
  const formatIds = { cellStyleXfs: [] as number[], cellXfs: [] as number[] };
  let list: number[] = [];
  if (!archive.has(path)) return [];
  await archive.read(path, {
    open(tag, attributes) {
      if (tag === 'cellStyleXfs' || tag === 'cellXfs') list = formatIds[tag];
      if (tag !== 'numFmt' && tag !== 'xf') return;
      const { numFmtId, formatCode = '', xfId } = attributes();
      if (tag === 'xf') list.push(Number(numFmtId ?? formatIds.cellStyleXfs[Number(xfId)]));
      // A format after the styles belongs to conditional formatting, which numbers its own.
      else if (!formatIds.cellXfs.length) {
        ownFormats.set(Number(numFmtId), isDateFormat(formatCode) ? 'date' : codeFormatOf(formatCode));
      }
    },
  });
  return formatIds.cellXfs.map((id) =>
    BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last) ? 'date' : ownFormats.get(id),
  );
}
