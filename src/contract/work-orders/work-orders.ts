import * as z from 'zod';
import { Extra, Terms } from '../clients/terms';
import { MAX_FILE_BYTES } from '../files/files';
import { ADMIN_ROLE } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { ById, Day, folded, Id, Instant, Nothing, Reason, requiredText, Switch, text } from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { PROTOCOLS } from '../piles/piles';
import { PHASES } from '../supplies/supplies';
import { Warranty } from './warranties';
import {
  ACCEPTANCE_CHECKS,
  COVERS,
  PARKINGS,
  PAYMENT_METHODS,
  REVIEW_ITEMS,
  STAGES,
  SUPPLIES,
  WORK_ORDER_EVENT_KINDS,
  WORK_ORDER_KINDS,
} from './work-steps';

/** A work order is due from this long before its deadline. */
export const DUE_WITHIN_HOURS = 48;
export const MAX_PHOTOS = 60;

/** The client's own number for an application. */
export const OrderCode = folded(64).refine(
  (code) => !code.includes('\0'),
  says({ zh: '含有无效字符', en: 'Contains an invalid character' }),
);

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
  clientId: z.int().nullable(),
  clientName: z.string().nullable(),
  orderCode: z.string().nullable(),
  /** It keeps sight of the work order, whoever installs. */
  managingDepartmentId: z.int().nullable(),
  /** The installer, once it is dispatched, and the firm that it is or lies in. */
  departmentId: z.int().nullable(),
  departmentName: z.string().nullable(),
  firmId: z.int().nullable(),
  vin: z.string().nullable(),
  assigneeId: z.int().nullable(),
  assigneeName: z.string().nullable(),
  contactName: z.string().nullable(),
  /** Masked, as is the address. Sent back in an edit, they leave the real ones intact. */
  phone: z.string().nullable(),
  address: z.string().nullable(),
  regionCode: z.string().nullable(),
  regionName: z.string().nullable(),
  description: z.string().nullable(),
  /** The price quoted for the surveyed extras, and for the cable beyond the length that the package includes. */
  quoteFen: z.int().nullable(),
  /** What the owner agreed to in their app, and their one to five stars for the work. */
  agreedFen: z.int().nullable(),
  rating: z.int().nullable(),
  /** What the owner owes: for the cable and extras, or for a repair out of warranty. */
  feeFen: z.int().nullable(),
  paidFen: z.int(),
  dispatchedAt: Instant.nullable(),
  /** By when the customer should be contacted, and the site surveyed. Null once that is done. */
  contactDueAt: Instant.nullable(),
  surveyDueAt: Instant.nullable(),
  appointmentAt: Instant.nullable(),
  /** From dispatch to the first contact, and to the first time that the work was handed in. Pauses do not count. */
  contactMs: z.int().nullable(),
  workMs: z.int().nullable(),
  /** How long after its deadline it was first handed in. 0 is on time. */
  lateMs: z.int().nullable(),
  /** How often it failed its review. */
  returns: z.int(),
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
    rating: z.int(),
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
    appointmentAt: Instant,
    electrician: z.string(),
    certificateCode: z.string(),
    cableMake: z.string(),
    breaker: z.string(),
    leakagePassed: z.boolean(),
    returnedPhotos: z.array(z.string()),
    returnedItems: z.array(z.enum(REVIEW_ITEMS)),
    /** It was passed although no trial charge was on record. */
    withoutEvidence: z.boolean(),
    /** Negative for a refund. */
    paidFen: z.int(),
    method: z.enum(PAYMENT_METHODS),
  })
  .partial();
export type EventFacts = z.infer<typeof EventFacts>;

export const ChosenExtra = Extra.extend({ quantity: z.number(), amountFen: z.int() });
export type ChosenExtra = z.infer<typeof ChosenExtra>;

/** What the platform itself knows of a pile that is being installed. */
const Evidence = z.object({
  lastSeenAt: Instant.nullable(),
  /** The latest few that took any energy. */
  trialCharges: z.array(z.object({ id: z.int(), startedAt: Instant, energyWh: z.int() })),
});
export type Evidence = z.infer<typeof Evidence>;

export const WorkOrderDetail = WorkOrder.extend({
  managingDepartmentName: z.string().nullable(),
  carModel: z.string().nullable(),
  /** The wallbox that the client ordered. */
  deviceModel: z.string().nullable(),
  dealer: z.string().nullable(),
  /** Its client's terms, or the general ones, with the prices that its survey fixed. */
  terms: Terms,
  extras: z.array(ChosenExtra),
  /** The required photos that it lacks, or that were returned and not taken again. */
  missingPhotos: z.array(z.string()),
  /** Null without a pile, and for a repair. */
  evidence: Evidence.nullable(),
  /** Its firm's electricians, while it awaits installing. */
  electricians: z.array(z.object({ id: z.int(), name: z.string(), isCertified: z.boolean() })),
  /** It is the caller's own job, so `/workOrder/reach` needs no reason. */
  isOwnJob: z.boolean(),
  /** Why the caller cannot review it, whatever their role. */
  reviewObstacle: z.string().nullable(),
  plate: z.string().nullable(),
  parking: z.enum(PARKINGS).nullable(),
  hasConsent: z.boolean(),
  supply: z.enum(SUPPLIES).nullable(),
  /** The shared supply that the survey chose, and the phase to wire a single-phase pile to. */
  supplyName: z.string().nullable(),
  phase: z.enum(PHASES).nullable(),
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
  photos: z.array(
    z.object({
      id: z.int(),
      stage: z.enum(STAGES),
      url: z.string(),
      slot: z.string().nullable(),
      isReturned: z.boolean(),
    }),
  ),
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

export const WorkOrderFilter = z.object({
  kind: z.enum(WORK_ORDER_KINDS).optional(),
  stage: z.enum(['open', ...STAGES]).optional(),
  /** `due` includes the overdue. A paused one is neither. */
  urgency: z.enum(['due', 'overdue', 'paused', 'contactOverdue', 'surveyOverdue']).optional(),
  /** Assigned to the caller. */
  mine: Switch.optional(),
  /** Assigned to the caller, or to nobody. */
  forMe: Switch.optional(),
  clientId: Id.optional(),
  orderCode: OrderCode.optional(),
  departmentId: Id.optional(),
  /** With all below it. */
  managingDepartmentId: Id.optional(),
  firmId: Id.optional(),
  regionCode: RegionCode.optional(),
  /** `repaired` is an installation whose pile needed a repair soon after. */
  outcome: z.enum(['onTime', 'late', 'firstPass', 'returned', 'repaired']).optional(),
  /** `due` once the work is handed in, while the customer has paid less than the fee. */
  payment: z.enum(['due', 'overpaid']).optional(),
  /** The days on which it was opened, and on which it ended. */
  from: Day.optional(),
  to: Day.optional(),
  endedFrom: Day.optional(),
  endedTo: Day.optional(),
  ownerId: Id.optional(),
  pileId: Id.optional(),
  alarmId: Id.optional(),
  /** A work order's number, or part of an owner's name, a pile's code, a VIN or the client's order number. */
  keyword: text(100).optional(),
});
export type WorkOrderFilter = z.infer<typeof WorkOrderFilter>;

export const listWorkOrders = endpoint({
  method: 'GET',
  path: '/workOrder/getList',
  summary: 'List work orders: open ones first, then the newest',
  access: 'read:workOrder',
  input: listQuery(['id', 'deadlineAt', 'createdAt', 'endedAt', 'appointmentAt', 'contactMs', 'workMs']).extend(
    WorkOrderFilter.shape,
  ),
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
  dependsOn: ['owner', 'pile', 'order', 'client', 'workOrderRule', 'electrician'],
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

export const reachSite = endpoint({
  method: 'POST',
  path: '/workOrder/reach',
  summary: "The phone to call, or the address to drive to, for the caller's own open job. It is logged",
  access: 'manage:siteContact',
  input: ById.extend({ how: z.enum(['call', 'navigate']) }),
  returns: z.object({ value: z.string() }),
  unmasked: ['value'],
});

export const PhotoFields = ById.extend({
  /** One of the terms' `photoSlots`. */
  slot: requiredText(30).optional(),
  /** Any text of the sender's own. A photo that is sent again with the same one is stored once. */
  uploadKey: requiredText(64).optional(),
});

export const addPhoto = endpoint({
  method: 'POST',
  path: '/workOrder/addPhoto',
  summary: 'Add a photo to the present stage of a work order that was not cancelled',
  access: 'write:workOrder',
  upload: { maxBytes: MAX_FILE_BYTES, fields: PhotoFields },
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

const WorkRules = Terms.extend({
  /** Whether a call without `allowOddReading` is refused for a closing reading below the pile's last. */
  refuseOddReadings: Switch.optional(),
});
export type WorkRules = z.infer<typeof WorkRules>;

export const getWorkRules = endpoint({
  method: 'GET',
  path: '/workOrderRule/getDetail',
  summary: 'The terms of work that has no client',
  access: 'read:workOrder',
  returns: WorkRules,
});

export const editWorkRules = endpoint({
  method: 'POST',
  path: '/workOrderRule/doEdit',
  summary: 'Change them. Quotes that were given, and warranties that an acceptance started, stay as they are',
  access: ADMIN_ROLE,
  input: WorkRules.partial().extend(
    Terms.pick({ packageM: true, fenPerMetre: true, deviceYears: true, worksYears: true }).shape,
  ),
  returns: Nothing,
});

/** Until it is dispatched, a work order's department is the one that manages it. */
export function installerOf({ stage, departmentName }: WorkOrder): string | null {
  return stage === 'dispatch' ? null : departmentName;
}
