import type { Generated } from 'kysely';
import type { LedgerCause, LedgerParty } from '../../../contract/shares/ledger';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, Editable, JsonText } from '../../platform/db/columns';

interface ShareTables {
  shares: Editable & {
    pileId: number;
    /** The host. A share holds only while they own the pile. */
    ownerId: number;
    guestId: number;
    /** Every version of its terms, oldest first. */
    terms: JsonText;
    /** The span that the terms add up to, for lists. */
    fromMs: number;
    untilMs: number | null;
    endedAtMs: number | null;
    /** While the guest owes more than this on the pile, they cannot start it. */
    unpaidLimitFen: number | null;
  };
  /** Money that changed hands. The figures are negative when it went back, as in a refund. */
  sharePayments: {
    id: Generated<number>;
    orderId: number;
    kind: 'payment' | 'payout' | 'refund';
    /** The guest who paid, or the host who was paid. The order may have become someone else's since. */
    personId: number | null;
    /** For a reversal: the mistaken record, whose kind it has and whose figures it negates. */
    reversesId: number | null;
    /** The guest paid the host. That is a payment and a payout of the whole amount, which touch no cash of ours. */
    isDirect: Generated<Bit>;
    guestFen: number;
    ownerFen: number;
    platformFen: number;
    note: string | null;
    createdBy: string;
    atMs: number;
  };
  /** Who owes whom, in double entry: see `ledger.ts`. */
  ledgerLines: {
    id: Generated<number>;
    orderId: number;
    cause: LedgerCause;
    party: LedgerParty;
    /** Set for a guest and for a host. */
    personId: number | null;
    /** Negative for a credit. */
    debitFen: number;
    atMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends ShareTables {}
}

export const shareTopics: TopicsOf<ShareTables> = {
  shares: 'share',
  sharePayments: 'sharePayment',
  ledgerLines: 'shareLedger',
};
