import type { CallTopic } from '../../../contract/service-desk/calls';
import type { TopicsOf } from '../../kernel/tables';
import type { Editable } from '../../platform/db/columns';

interface ServiceDeskTables {
  calls: Editable & {
    ownerId: number;
    topic: CallTopic;
    summary: string;
    followUpOn: string | null;
    /** These three are set once the follow-up is done. */
    outcome: string | null;
    doneAtMs: number | null;
    doneBy: string | null;
    createdBy: string;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends ServiceDeskTables {}
}

export const serviceDeskTopics: TopicsOf<ServiceDeskTables> = { calls: 'call' };
