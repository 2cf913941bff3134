import type { Generated } from 'kysely';
import type { PileMessage } from '../../../contract/connections/connections';
import type { Protocol } from '../../../contract/piles/piles';
import type { TopicsOf } from '../../kernel/tables';
import type { JsonText } from '../../platform/db/columns';

interface ConnectionTables {
  pileMessages: {
    id: Generated<number>;
    pileId: number;
    atMs: number;
    direction: PileMessage['direction'];
    action: string;
    request: string | null;
    reply: string | null;
    /** A list of texts in both languages, or null when there were none. */
    deviations: JsonText | null;
  };
  unknownPiles: {
    id: Generated<number>;
    code: string;
    protocol: Protocol | null;
    address: string;
    /** Of the key that it has shown every time, if there is one. */
    keyHash: string | null;
    attempts: number;
    firstAtMs: number;
    lastAtMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends ConnectionTables {}
}

export const connectionTopics: TopicsOf<ConnectionTables> = {
  pileMessages: 'pileMessage',
  unknownPiles: 'unknownPile',
};
