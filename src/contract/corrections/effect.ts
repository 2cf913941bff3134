import * as z from 'zod';
import { Instant, text } from '../kernel/fields';

/** What a correction can change about an order. */
export const OrderFigures = z.object({
  energyWh: z.int(),
  /** Null while it is in review. */
  amountFen: z.int().nullable(),
  /** The part of the amount that tiers add. */
  surchargeFen: z.int(),
  payerId: z.int().nullable(),
  payerName: z.string().nullable(),
  /** Whether the payer owes it as a guest, to the pile's owner. */
  isGuest: z.boolean(),
  /** For a guest's order: that owner, and their part. */
  hostName: z.string().nullable(),
  hostFen: z.int().nullable(),
  tariffName: z.string().nullable(),
});
export type OrderFigures = z.infer<typeof OrderFigures>;

/** The most orders that an effect lists. Its totals cover them all. */
export const MAX_LISTED = 200;

/** What a change does to orders that have ended. */
export const Effect = z.object({
  orders: z.int(),
  beforeFen: z.int(),
  afterFen: z.int(),
  list: z.array(
    z.object({
      id: z.int(),
      startedAt: Instant,
      before: OrderFigures,
      after: OrderFigures,
      /** Its month is closed, so the difference goes on the first open statement. */
      isClosed: z.boolean(),
      /** What a guest had paid for it. */
      paidFen: z.int(),
    }),
  ),
  /** What else follows, in the caller's language. */
  notes: z.array(z.string()),
  /** Stands for these figures. Send it back as `shown`. */
  digest: z.string(),
});
export type Effect = z.infer<typeof Effect>;

/** With the `digest` of a preview, a change is refused if its effect is no longer that one. */
export const Shown = z.object({ shown: text(100).optional() });
