import type { Generated } from 'kysely';
import type { TopicsOf } from '../../kernel/tables';
import type { Editable, JsonText } from '../../platform/db/columns';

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
  };
  /** Money that changed hands. A refund's figures are negative. */
  sharePayments: {
    id: Generated<number>;
    orderId: number;
    kind: 'payment' | 'payout' | 'refund';
    guestFen: number;
    ownerFen: number;
    platformFen: number;
    note: string | null;
    createdBy: string;
    atMs: number;
  };
}

declare module '../../platform/db/database' {
  interface Tables extends ShareTables {}
}

export const shareTopics: TopicsOf<ShareTables> = { shares: 'share', sharePayments: 'sharePayment' };
