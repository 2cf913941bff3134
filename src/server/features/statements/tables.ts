import type { Band } from '../../../pricing/tariff';
import type { TopicsOf } from '../../kernel/tables';

/** What one order puts on one person's statement, in one band. */
export interface StatementEntry {
  ownerId: number;
  orderId: number;
  /** On their own pile, on a neighbour's, or a neighbour on theirs. */
  role: 'own' | 'guest' | 'host';
  carId: number | null;
  /** Null for a host's income, and for an order that has no bill lines. */
  band: Band | null;
  startedAtMs: number;
  orderMonth: string;
  energyWh: number;
  amountFen: number;
}

interface StatementTables {
  /** Closes its month and all before it. Owners are frozen in order of id; `reachedOwnerId` is null once all are. */
  closings: { month: string; closedBy: string; closedAtMs: number; reachedOwnerId: number | null };
  /** The lines of closed statements. They are never changed. */
  statementEntries: { month: string } & StatementEntry;
}

declare module '../../platform/db/database' {
  interface Tables extends StatementTables {}
}

export const statementTopics: TopicsOf<StatementTables> = { closings: 'statement', statementEntries: 'statement' };
