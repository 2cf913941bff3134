import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';

export const CHARGES_JUDGED_DAYS = 7;

export const getFleetHealth = endpoint({
  method: 'GET',
  path: '/fleetHealth/get',
  summary: 'What the head of operations watches. A part is null when the caller may not read it',
  returns: z.object({
    piles: z
      .object({
        /** Of the piles in service, averaged over each of the last 30 days on which the server ran. */
        onlineTrend: z.array(z.object({ day: z.string(), percent: z.number() })),
        /** The highest rates first. `faulted` piles reported a fault in the last 30 days, on this firmware. */
        faultRates: z.array(
          z.object({ model: z.string().nullable(), firmware: z.string().nullable(), piles: z.int(), faulted: z.int() }),
        ),
        /** Since `from`. */
        refusedStarts: z.int(),
      })
      .nullable(),
    /** Those that started since `from`, and are over. */
    charges: z.object({ total: z.int(), wentWell: z.int() }).nullable(),
    /** The first of the last seven days. */
    from: z.string(),
    work: z.object({ installations: z.int(), toDispatch: z.int(), overdue: z.int() }).nullable(),
  }),
  // Not piles and orders, which change every second: these figures take too long to count that often.
  dependsOn: ['workOrder'],
});
