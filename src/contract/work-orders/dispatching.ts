import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Day, Id, Nothing, Reason } from '../kernel/fields';
import { POST } from './work-order-steps';
import { WorkOrderFilter } from './work-orders';

export const MAX_AT_ONCE = 500;

const Ids = z.array(Id).min(1).max(MAX_AT_ONCE);

export const Proposal = z.object({
  id: z.int(),
  orderCode: z.string().nullable(),
  ownerName: z.string().nullable(),
  regionName: z.string().nullable(),
  /** The proposed firm's department. Null when no firm serves the region. */
  departmentId: z.int().nullable(),
  deadline: z.string(),
});
export type Proposal = z.infer<typeof Proposal>;

export const proposeDispatch = endpoint({
  ...POST,
  path: '/workOrder/proposeDispatch',
  summary: 'Propose a firm, by region and load, and a deadline for work orders that await dispatch. Nothing is stored',
  input: z.object({
    /** Without them, the oldest that match the rest. */
    ids: Ids.optional(),
    filter: WorkOrderFilter.optional(),
  }),
  returns: z.object({
    list: z.array(Proposal),
    /** All that match, of which the list holds the first. */
    total: z.int(),
    /** Each firm's open work orders, without these. */
    loads: z.array(z.object({ departmentId: z.int(), openWorkOrders: z.int() })),
  }),
});

export const dispatchMany = endpoint({
  ...POST,
  path: '/workOrder/dispatchMany',
  summary: 'Dispatch work orders that await it. All go, or none',
  input: z.object({
    items: z
      .array(ById.extend({ departmentId: Id, deadline: Day }))
      .min(1)
      .max(MAX_AT_ONCE),
  }),
  returns: Nothing,
});

export const cancelMany = endpoint({
  ...POST,
  access: 'cancel:workOrder',
  path: '/workOrder/cancelMany',
  summary: 'Cancel open work orders. All go, or none',
  input: z.object({ ids: Ids, reason: Reason }),
  returns: Nothing,
});

export const setDeadline = endpoint({
  ...POST,
  access: 'manage:deadline',
  path: '/workOrder/setDeadline',
  summary: 'Change a deadline. On work that was handed in, it also changes whether that was on time',
  input: ById.extend({ deadline: Day, reason: Reason }),
  returns: Nothing,
});
