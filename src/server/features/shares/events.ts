import type { PaymentKind } from '../../../contract/shares/shares';
import type { Row } from '../../platform/db/database';

declare module '../../kernel/events' {
  interface Events {
    /** A share has its first terms, which may be dated back. */
    shareBegan: { pile: Row<'piles'>; share: Row<'shares'> };
    /** The hours in which guests may charge on a pile are no longer what they were. */
    guestHoursChanged: { pileId: number };
    /** A guest's order was paid in full, paid out to its host in full, or refunded. */
    shareMoneyMoved: { kind: PaymentKind; order: Row<'orders'> };
  }
}
