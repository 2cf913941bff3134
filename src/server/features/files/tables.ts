import type { TopicsOf } from '../../kernel/tables';

interface FileTables {
  /** Uploads live in the store, so that every node serves them and one backup holds them. */
  files: {
    /** Unguessable: whoever knows it may read the file. */
    id: string;
    userId: number | null;
    name: string;
    /** Found from the content, never taken from the sender. */
    type: string;
    size: number;
    createdAtMs: number;
    bytes: Buffer;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends FileTables {}
}

export const fileTopics: TopicsOf<FileTables> = { files: 'file' };
