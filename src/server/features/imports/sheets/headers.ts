import type { ImportField } from '../../../../contract/imports/import-fields';
import { squeeze } from './grid';

export type Fields = Record<string, ImportField>;

/** Column indexes from 0, by field. */
export type Mapping = Record<string, number>;

const BRACKETED = /[([【][^()[\]【】]*[)\]】]/g;
const UNIT_ENDING = /(?<=.)(kwh?|wh|千瓦时?)$/;
const MAX_HEADER_LENGTH = 80;

/** A header of downloaded rejected rows, as its first file had it: without an ending such as " [Wh] [1.234,5]". */
export function withoutHints(header: string): string {
  return header.endsWith(']') ? header.replace(/( \[[^[\]]{1,40}\]){1,6}$/, '') : header;
}

/** The names to look a header up by, best first: as typed, without brackets, without its unit, each half if bilingual. */
function spellingsOf(header: string): string[] {
  const plain = header.normalize('NFKC');
  const bare = squeeze(plain.replace(BRACKETED, ''));
  const halves = /^(\p{Script=Han}+)[\s/(]+([a-z][a-z\s]+)\)?$/iu.exec(plain)?.slice(1) ?? [];
  const beforeSlash = /^(.+)\/\s*(k?wh?|瓦|度)$/i.exec(plain)?.[1] ?? '';
  return [squeeze(plain), bare, bare.replace(UNIT_ENDING, ''), ...[beforeSlash, ...halves].map(squeeze)];
}

export interface HeaderMatcher {
  /** The fields that a row's cells name. Where two cells name one field, the name listed first for it wins. */
  match(cells: string[]): Mapping;
  score(cells: string[]): number;
}

export function headerMatcher(fields: Fields): HeaderMatcher {
  const known = new Map<string, { field: string; rank: number }>();
  for (const [field, { title, aliases }] of Object.entries(fields)) {
    const titles = [title.zh, title.en].map((name) => name.replace(BRACKETED, ''));
    for (const [rank, name] of [...titles, field, ...aliases].entries()) {
      if (!known.has(squeeze(name))) known.set(squeeze(name), { field, rank });
    }
  }

  function match(cells: string[]): Mapping {
    const named = cells.flatMap((typed, column) => {
      const cell = withoutHints(typed);
      if (!cell || cell.length > MAX_HEADER_LENGTH) return [];
      const meaning = spellingsOf(cell)
        .map((spelling) => known.get(spelling))
        .find(Boolean);
      return meaning ? { ...meaning, column } : [];
    });
    const mapping: Mapping = {};
    for (const { field, column } of named.sort((a, b) => a.rank - b.rank)) mapping[field] ??= column;
    return mapping;
  }
  return { match, score: (cells) => Object.keys(match(cells)).length };
}
