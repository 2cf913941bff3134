import type { Generated } from 'kysely';
import type { ViewedList } from '../../../contract/reports/saved-views';
import type { TopicsOf } from '../../kernel/tables';
import type { JsonText } from '../../platform/db/columns';

interface ReportTables {
  savedViews: { id: Generated<number>; userId: number; list: ViewedList; name: string; filters: JsonText };
  /** The sums of a day's counts of piles in service. A key cannot hold null, so 0 is no department or client. */
  onlineSamples: { day: string; departmentId: number; clientId: number; piles: number; online: number };
}

declare module '../../platform/db/database' {
  interface Tables extends ReportTables {}
}

export const reportTopics: TopicsOf<ReportTables> = { savedViews: 'savedView', onlineSamples: 'fleetHealth' };
