import type { Row } from '../../platform/db/database';

declare module '../../kernel/events' {
  interface Events {
    pileEdited: { before: Row<'piles'>; after: Row<'piles'> };
    /** Many piles got another tariff at once, with no `pileEdited` for each. */
    tariffsAssigned: { pileIds: number[] };
    /** A pile got the first owner that it has ever had, who also covers its earlier charges. */
    firstOwnerBound: { pileId: number; ownerId: number };
    /**
     * A pile is leaving its owner, by transfer, retirement or an edit. What they had set up on it stops at `fromMs`.
     * That is when the change is recorded, even if it is dated back: until then, their guests had the right to charge.
     */
    pileGivenUp: { pileId: number; fromMs: number };
    /** A pile has another owner now, or none. */
    pileChangedHands: { pileId: number; ownerId: number | null };
    /** A change of holder was dated back, given another date or undone, and may concern these orders. */
    holderBackdated: { pile: Row<'piles'>; orders: Row<'orders'>[] };
    pileRetired: { pileId: number };
    /** A pile now stands at another site. */
    pileMoved: { pileId: number };
    /** A new device has taken the pile's place. What was known of the old one no longer holds. */
    deviceSwapped: { pileId: number; old: Row<'piles'> };
  }
}
