import type { Band } from '../../../pricing/tariff';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit } from '../../platform/db/columns';

export interface Amounts {
  energyWh: number;
  amountFen: number;
  /** Parts of `amountFen`, whose rest is electricity. They are 0 for a host's income. */
  serviceFen: number;
  surchargeFen: number;
  /** Frozen by a release that kept no split. */
  unsplitFen: number;
}

/** What one order puts on one person's statement, in one band. */
export interface StatementEntry extends Amounts {
  ownerId: number;
  orderId: number;
  /** On their own pile, on a neighbour's, or a neighbour on theirs. */
  role: 'own' | 'guest' | 'host';
  carId: number | null;
  /** Null for a host's income, and for an order that has no bill lines. */
  band: Band | null;
  startedAtMs: number;
  orderMonth: string;
  pileCode: string | null;
  carName: string | null;
  refunded: Bit;
  trial: Bit;
}

interface StatementTables {
  /** Closes its month and all before it. Owners are frozen in order of id; `reachedOwnerId` is null once all are. */
  closings: { month: string; closedBy: string; closedAtMs: number; reachedOwnerId: number | null };
  /**
   * The lines of closed statements. They are never changed. Those whose month is '' are on no statement: they hold the
   * split that an unsplit entry's order had at the upgrade, so that only later changes to it are adjustments.
   */
  statementEntries: { month: string } & StatementEntry;
  /** The orders that a closed statement left out, because they were in review or had not ended. */
  statementOmissions: { ownerId: number; month: string; orderId: number; carId: number | null };
}

declare module '../../platform/db/database' {
  interface Tables extends StatementTables {}
}

export const statementTopics: TopicsOf<StatementTables> = {
  closings: 'statement',
  statementEntries: 'statement',
  statementOmissions: 'statement',
};
