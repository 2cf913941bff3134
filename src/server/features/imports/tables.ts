import type { Generated } from 'kysely';
import type { ImportKind } from '../../../contract/imports/import-fields';
import type { ImportCounts, ImportRun } from '../../../contract/imports/imports';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

type Counters = Record<keyof ImportCounts | 'rejected', Generated<number>>;

interface ImportTables {
  /** One file's import. The file itself is never stored. */
  imports: Counters & {
    id: Generated<number>;
    kind: ImportKind;
    userId: number;
    fileName: string;
    status: ImportRun['status'];
    total: number;
    createdAtMs: number;
    /** Moves with every slice, so that an import whose server died can be told from one that runs. */
    activeAtMs: number;
  };
  /** A rejected row, or a note on one that was imported. It holds personal data, so it is kept only briefly. */
  importRemarks: {
    id: Generated<number>;
    importId: number;
    rowNumber: number;
    rejected: Bit;
    /** Both languages. */
    reason: JsonText;
    cells: JsonText;
    /** The cells' letters and digits, by which an erasure finds a person however they were typed. */
    squeezed: string;
  };
  /** Keys that wait for their one download. */
  importKeys: { id: Generated<number>; importId: number; code: string; password: string };
}

declare module '../../platform/db/database' {
  interface Tables extends ImportTables {}
}

export const importTopics: TopicsOf<ImportTables> = {
  imports: 'import',
  importRemarks: 'import',
  importKeys: 'import',
};
