import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { ImportPreview } from '../../../contract/imports/imports';
import type { Language } from '../../../contract/kernel/text';
import { inChunks } from '../../platform/db/chunks';
import type { Db } from '../../platform/db/database';
import { IMPORTERS } from './kinds';
import { beginPlanning, type ImportContext, planRow, valuesOf } from './plan';
import type { ParsedFile, ParsedRow } from './reading/file';
import { rowAt } from './reading/packed-rows';

const FIRST_ROWS = 50;

async function countMissingPiles(db: Db, codes: string[]): Promise<number> {
  let missing = codes.length;
  for (const chunk of inChunks(codes)) {
    missing -= (await db.selectFrom('piles').select('id').where(sql`lower(code)`, 'in', chunk).execute()).length;
    await nextTurn();
  }
  return missing;
}

function rowsToShow(file: ParsedFile): ParsedRow[] {
  const length = Math.min(FIRST_ROWS, file.packedRows.count);
  const first = Array.from({ length }, (_, index) => rowAt(file.packedRows, index));
  const later = [...file.firstUnreadable, ...file.firstRepeats.map((index) => rowAt(file.packedRows, index))];
  return [...first, ...later.filter(({ row }) => row > (first.at(-1)?.row ?? 0)).sort((a, b) => a.row - b.row)];
}

/** What importing a file would do. It tells the caller only what they sent, and whether each row is new. */
export async function previewOf(
  db: Db,
  context: ImportContext,
  file: ParsedFile,
  language: Language,
): Promise<ImportPreview> {
  const importer = IMPORTERS[file.kind];
  const rows: ImportPreview['rows'] = [];
  const toShow = rowsToShow(file);
  const planner = await beginPlanning(importer, context)(db, valuesOf(toShow));
  for (const parsed of toShow) {
    const { outcome, reason } = await planRow(file, planner, parsed);
    const shown = Object.entries(parsed.values ? importer.show(parsed.values, context.zone) : parsed.typed);
    const values = Object.fromEntries(shown.map(([field, value]) => [field, String(value ?? '')]));
    rows.push({ row: parsed.row, outcome, reason: reason?.[language] ?? null, values });
  }
  return {
    ...file,
    mapping: Object.fromEntries(Object.entries(file.mapping).map(([field, at]) => [field, at + 1])),
    missingPiles: await countMissingPiles(db, file.pileCodes),
    notes: file.notes.map((note) => note[language]),
    rows,
  };
}
