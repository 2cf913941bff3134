import type { Generated } from 'kysely';
import type { JsonText } from '../platform/db/columns';

interface KernelTables {
  systemLog: {
    id: Generated<number>;
    atMs: number;
    account: string;
    ip: string;
    /** The path of the endpoint. */
    action: string;
    /** The HTTP status of the reply. */
    status: number;
    /** What was acted on, in a word that a person knows it by. */
    subject: string | null;
    detail: JsonText | null;
  };
  /** How often something limited was tried in a period that ends at `untilMs`. */
  attempts: { key: string; count: number; untilMs: number };
}

declare module '../platform/db/database' {
  interface Tables extends KernelTables {}
}

/** The topic under which browsers hear that a table was written to, or null if no screen follows it. */
export type TopicsOf<Some> = Record<keyof Some, string | null>;
