import type { Generated } from 'kysely';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit } from '../../platform/db/columns';

interface BackupTables {
  /** A row is added when a try ends, so that no backup holds itself as unfinished. */
  backups: {
    id: Generated<number>;
    startedAtMs: number;
    endedAtMs: number;
    requestedBy: string | null;
    /** The whole path. */
    file: string;
    bytes: number | null;
    isEncrypted: Bit;
    /** Null for a good one. */
    problem: string | null;
    deletedAtMs: number | null;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends BackupTables {}
}

export const backupTopics: TopicsOf<BackupTables> = { backups: 'backup' };
