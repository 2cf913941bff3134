import type { TopicsOf } from '../../kernel/tables';
import type { Editable, JsonText } from '../../platform/db/columns';

interface ClientTables {
  /** The car makers who send work. */
  clients: Editable & { name: string; note: string | null; terms: JsonText };
}

declare module '../../platform/db/database' {
  interface Tables extends ClientTables {}
}

export const clientTopics: TopicsOf<ClientTables> = { clients: 'client' };
