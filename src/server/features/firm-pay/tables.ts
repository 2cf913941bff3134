import type { Generated } from 'kysely';
import type { Pay } from '../../../pricing/firm-pay';
import type { TopicsOf } from '../../kernel/tables';

interface FirmPayTables {
  /** A sheet has a row here only once it is frozen. */
  firmSheets: {
    id: Generated<number>;
    firmId: number;
    month: string;
    frozenAtMs: number;
    frozenBy: string;
    paidAtMs: number | null;
    paidBy: string | null;
    paidNote: string | null;
  };
  /** A work order's line is stored by freezing. A line with no work order is a bonus or penalty, stored at once. */
  firmSheetLines: Record<keyof Pay, Generated<number>> & {
    id: Generated<number>;
    firmId: number;
    month: string;
    workOrderId: number | null;
    reason: string | null;
    createdBy: string;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends FirmPayTables {}
}

export const firmPayTopics: TopicsOf<FirmPayTables> = { firmSheets: 'firmSheet', firmSheetLines: 'firmSheet' };
