import type { Text } from '../../../contract/kernel/text';
import { withoutIdNumbers } from '../../kernel/masking';
import { inChunks } from '../../platform/db/chunks';
import { bit } from '../../platform/db/columns';
import type { Db } from '../../platform/db/database';
import type { ParsedFile } from './reading/file';
import type { TypedCells } from './reading/row';
import { squeeze } from './sheets/grid';

/** A rejected row, or a note on one that was imported. */
export interface Remark {
  row: number;
  rejected: boolean;
  reason: Text;
  typed: TypedCells;
}

/** Only a rejected row keeps its cells, so that it can be downloaded and mended. */
export async function saveRemarks(
  tx: Db,
  importId: number,
  { hintedHeaders }: ParsedFile,
  remarks: Remark[],
): Promise<void> {
  const rows = remarks.map(({ row, rejected, reason, typed }) => {
    const cells = Object.entries(rejected ? typed : {}).map(([field, cell]) => ({
      field,
      header: hintedHeaders[field] ?? '',
      typed: withoutIdNumbers(cell),
    }));
    return {
      importId,
      rowNumber: row,
      rejected: bit(rejected),
      reason: JSON.stringify(reason),
      cells: JSON.stringify(cells),
      squeezed: cells.map((cell) => ` ${squeeze(cell.typed)} `).join(''),
    };
  });
  for (const chunk of inChunks(rows)) await tx.insertInto('importRemarks').values(chunk).execute();
}
