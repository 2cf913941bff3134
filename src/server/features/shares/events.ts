import type { Row } from '../../platform/db/database';
import type { Paid } from './ledger';

declare module '../../kernel/events' {
  interface Events {
    /** A share has its first terms, which may be dated back. */
    shareBegan: { pile: Row<'piles'>; share: Row<'shares'> };
    /** Shares ended because of what happened to their pile, or to one of their parties. */
    sharesLapsed: { shares: Row<'shares'>[] };
    /** The hours in which guests may charge on a pile are no longer what they were. */
    guestHoursChanged: { pileId: number };
    /** Money for an order changed hands. `isRefunded` is given when a refund was recorded or reversed. */
    shareMoneyMoved: { order: Row<'orders'>; paid: Paid; isRefunded: boolean | undefined };
  }
}
