import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { PageQuery, pageOf } from '../kernel/paging';
import { WorkOrderFilter } from '../work-orders/work-orders';

export const Scorecard = z.object({
  /** The firm's. */
  id: z.int(),
  firmName: z.string(),
  installations: z.int(),
  /** Means. That of `contactMs` is over the `contacted`, whose first contact was recorded. */
  contactMs: z.int().nullable(),
  contacted: z.int(),
  workMs: z.int().nullable(),
  onTime: z.int(),
  firstPass: z.int(),
  repaired: z.int(),
});
export type Scorecard = z.infer<typeof Scorecard>;

export const listScorecards = endpoint({
  method: 'GET',
  path: '/scorecard/getList',
  summary: "Each firm's measures, over the installations that the caller sees and that were passed on these days",
  access: 'read:firm',
  input: PageQuery.extend(WorkOrderFilter.pick({ endedFrom: true, endedTo: true, clientId: true, firmId: true }).shape),
  returns: pageOf(Scorecard),
  dependsOn: ['workOrder', 'firm'],
});
