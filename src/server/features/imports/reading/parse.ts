import { type FileToParse, type ParsedFile, parseFile } from './file';
import { type PriceSheet, type PriceSheetToParse, parsePriceSheet } from './prices';

export type ToParse = FileToParse | PriceSheetToParse;
export type Parsed<File extends ToParse> = File extends PriceSheetToParse ? PriceSheet : ParsedFile;

/** Reads a file of any kind, on the thread that calls it. */
export function parse<File extends ToParse>(file: File): Promise<Parsed<File>> {
  return (file.kind === 'prices' ? parsePriceSheet(file) : parseFile(file)) as Promise<Parsed<File>>;
}
