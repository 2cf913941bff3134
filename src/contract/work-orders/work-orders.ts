import * as z from 'zod';
import { MAX_FILE_BYTES } from '../files/files';
import { ADMIN_ROLE } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { ById, Id, Instant, Nothing, numeric, Reason, Switch, text } from '../kernel/fields';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';
import { PROTOCOLS } from '../piles/piles';
import { Warranty } from './warranties';
import {
  ACCEPTANCE_CHECKS,
  COVERS,
  PARKINGS,
  STAGES,
  SUPPLIES,
  WORK_ORDER_EVENT_KINDS,
  WORK_ORDER_KINDS,
} from './work-steps';

/** A work order is due from this long before its deadline. */
export const DUE_WITHIN_HOURS = 48;
export const MAX_PHOTOS = 30;

export const WorkOrder = z.object({
  id: z.int(),
  version: z.int(),
  kind: z.enum(WORK_ORDER_KINDS),
  stage: z.enum(STAGES),
  /** How it stands against its deadline. Null before it has one, and once it has ended. */
  urgency: z.enum(['overdue', 'due', 'onTime', 'paused']).nullable(),
  /** During a pause, the deadline that would apply if work resumed now. */
  deadlineAt: Instant.nullable(),
  /** Negative past the deadline. It stands still during a pause, and after the end. */
  remainingMs: z.int().nullable(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  pileId: z.int().nullable(),
  pileCode: z.string().nullable(),
  alarmId: z.int().nullable(),
  departmentId: z.int().nullable(),
  departmentName: z.string().nullable(),
  assigneeId: z.int().nullable(),
  assigneeName: z.string().nullable(),
  contactName: z.string().nullable(),
  /** Masked, as is the address. Sent back in an edit, they leave the real ones intact. */
  phone: z.string().nullable(),
  address: z.string().nullable(),
  regionCode: z.string().nullable(),
  regionName: z.string().nullable(),
  description: z.string().nullable(),
  /** The price quoted for the surveyed cable beyond the length that the package includes. */
  quoteFen: z.int().nullable(),
  /** What the owner owes: for the cable that was laid, or for a repair out of warranty. */
  feeFen: z.int().nullable(),
  createdAt: Instant,
  endedAt: Instant.nullable(),
});
export type WorkOrder = z.infer<typeof WorkOrder>;

/** What a step measured or decided. */
export const EventFacts = z
  .object({
    installer: z.string(),
    assignee: z.string(),
    deadlineAt: Instant,
    cableM: z.number(),
    quoteFen: z.int(),
    feeFen: z.int(),
    pileCode: z.string(),
    earthOhm: z.number(),
    failed: z.array(z.enum(ACCEPTANCE_CHECKS)),
    closingWh: z.int(),
    openingWh: z.int(),
    /** Whose work order it was before its pile changed hands. */
    formerOwnerId: z.int(),
    /** This step made the pile's key. */
    madeKey: z.boolean(),
  })
  .partial();
export type EventFacts = z.infer<typeof EventFacts>;

export const WorkOrderDetail = WorkOrder.extend({
  vin: z.string().nullable(),
  plate: z.string().nullable(),
  parking: z.enum(PARKINGS).nullable(),
  hasConsent: z.boolean(),
  supply: z.enum(SUPPLIES).nullable(),
  surveyedM: z.number().nullable(),
  laidM: z.number().nullable(),
  /** Masked. */
  gridAccount: z.string().nullable(),
  protocol: z.enum(PROTOCOLS).nullable(),
  ratedKw: z.number().nullable(),
  pileOnline: z.boolean(),
  /** Its pile's key was made here and never used, so `/workOrder/renewKey` can make another. */
  canRenewKey: z.boolean(),
  /**
   * The warranty that a repair falls under.
   * `coveredUntil` is its last day, or null if it ended before the repair was opened.
   */
  cover: z.enum(COVERS).nullable(),
  coveredUntil: z.string().nullable(),
  warranties: z.array(Warranty),
  photos: z.array(z.object({ id: z.int(), stage: z.enum(STAGES), url: z.string() })),
  /** Oldest first. */
  events: z.array(
    z.object({
      id: z.int(),
      kind: z.enum(WORK_ORDER_EVENT_KINDS),
      facts: EventFacts,
      note: z.string().nullable(),
      by: z.string(),
      at: Instant,
    }),
  ),
});
export type WorkOrderDetail = z.infer<typeof WorkOrderDetail>;

export const listWorkOrders = endpoint({
  method: 'GET',
  path: '/workOrder/getList',
  summary: 'List work orders: open ones first, then the newest',
  access: 'read:workOrder',
  input: listQuery(['id', 'deadlineAt', 'createdAt', 'endedAt']).extend({
    kind: z.enum(WORK_ORDER_KINDS).optional(),
    stage: z.enum(['open', ...STAGES]).optional(),
    /** `due` includes the overdue. A paused one is neither. */
    urgency: z.enum(['due', 'overdue', 'paused']).optional(),
    /** Assigned to the caller. */
    mine: Switch.optional(),
    departmentId: Id.optional(),
    ownerId: Id.optional(),
    pileId: Id.optional(),
    alarmId: Id.optional(),
    /** A work order's number, or part of an owner's name or a pile's code. */
    keyword: text(100).optional(),
  }),
  returns: pageOf(WorkOrder),
  dependsOn: ['owner'],
});

export const getWorkOrder = endpoint({
  method: 'GET',
  path: '/workOrder/getDetail',
  summary: 'One work order, with its photos and history',
  access: 'read:workOrder',
  input: ById,
  returns: WorkOrderDetail,
  dependsOn: ['owner', 'pile'],
});

export const listWorkers = endpoint({
  method: 'GET',
  path: '/workOrderAssignee/getList',
  summary: "The accounts that can carry out a department's work orders",
  access: 'write:workOrder',
  input: PageQuery.extend({ departmentId: Id, name: text(100).optional() }),
  returns: pageOf(z.object({ id: z.int(), username: z.string() })),
  dependsOn: ['userManagement', 'roleManagement'],
});

export const revealSite = endpoint({
  method: 'POST',
  path: '/workOrder/reveal',
  summary: "Read a work order's phone, address and grid account unmasked. The reason is logged",
  access: 'manage:siteContact',
  input: ById.extend({ reason: Reason }),
  returns: z.object({
    phone: z.string().nullable(),
    address: z.string().nullable(),
    gridAccount: z.string().nullable(),
  }),
  unmasked: ['phone', 'address', 'gridAccount'],
});

export const addPhoto = endpoint({
  method: 'POST',
  path: '/workOrder/addPhoto',
  summary: 'Add a photo to the present stage of a work order that was not cancelled',
  access: 'write:workOrder',
  upload: { maxBytes: MAX_FILE_BYTES, fields: ById },
  returns: Nothing,
});

export const removePhoto = endpoint({
  method: 'POST',
  path: '/workOrder/removePhoto',
  summary: 'Delete a photo of an open work order',
  access: 'write:workOrder',
  input: ById.extend({ photoId: Id }),
  returns: Nothing,
});

const WorkRules = z.object({
  /** The metres of cable that an installation includes. */
  packageM: numeric(z.int().min(0).max(1000)),
  fenPerMetre: numeric(z.int().min(0).max(1_000_000)),
  deviceYears: numeric(z.int().min(1).max(30)),
  worksYears: numeric(z.int().min(1).max(30)),
  /** Whether a call without `allowOddReading` is refused for a closing reading below the pile's last. */
  refuseOddReadings: Switch.optional(),
});
export type WorkRules = z.infer<typeof WorkRules>;

export const getWorkRules = endpoint({
  method: 'GET',
  path: '/workOrderRule/getDetail',
  summary: 'The cable package, its price beyond, and the lengths of the warranties',
  access: 'read:workOrder',
  returns: WorkRules,
});

export const editWorkRules = endpoint({
  method: 'POST',
  path: '/workOrderRule/doEdit',
  summary: 'Change them. Quotes that were given, and warranties that an acceptance started, stay as they are',
  access: ADMIN_ROLE,
  input: WorkRules,
  returns: Nothing,
});
