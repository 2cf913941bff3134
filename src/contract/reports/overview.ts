import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';

const DayTotal = z.object({ day: z.string(), orders: z.int(), energyWh: z.int(), amountFen: z.int() });

export const getOverview = endpoint({
  method: 'GET',
  path: '/overview/get',
  summary: 'The figures of the home page. A part is null when the caller may not read it',
  returns: z.object({
    piles: z
      .object({
        total: z.int(),
        everSeen: z.int(),
        online: z.int(),
        charging: z.int(),
        faulted: z.int(),
        /** Of `total`: those that are retired and offline. */
        retired: z.int(),
      })
      .nullable(),
    /** An order counts on the day it started, and not while it is in review. */
    orders: z
      .object({
        any: z.boolean(),
        inReview: z.int(),
        today: DayTotal,
        /** The last 14 days, ending today. */
        trend: z.array(DayTotal),
      })
      .nullable(),
  }),
  dependsOn: ['pile', 'order'],
});
