import * as z from 'zod';
import { MAX_EXTRAS, MAX_PHOTO_SLOTS } from '../clients/terms';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Day,
  Edit,
  folded,
  Id,
  Nothing,
  numeric,
  Reason,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { Phone, PhoneOrMask, PileCode, Plate, RegionCode, Vin, vinCheckDigit } from '../kernel/formats';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { AllowOddReading, MeterWh, NewKey, RatedKw, Swap } from '../piles/pile-life';
import { PROTOCOLS } from '../piles/piles';
import { PHASES } from '../supplies/supplies';
import { OrderCode } from './work-orders';
import { ACCEPTANCE_CHECKS, COVERS, PARKINGS, REVIEW_ITEMS, SUPPLIES } from './work-steps';

export const POST = { method: 'POST', access: 'write:workOrder' } as const;

export const Note = clearable(text(1000));
const CableM = numeric(z.number().min(0.1).max(2000));

/** From the price list of the work order's terms, by name. */
const Extras = z
  .array(z.object({ name: requiredText(40), quantity: numeric(z.number().min(0.01).max(2000)) }))
  .max(MAX_EXTRAS);
const EarthOhm = numeric(z.number().positive().max(100_000));

/** Whom the installer meets on site. By default, the owner. */
const Contact = z.object({ contactName: clearable(text(100)), phone: clearable(Phone) });

const Site = Contact.extend({
  regionCode: RegionCode,
  address: requiredText(200),
  parking: z.enum(PARKINGS),
  /** Whether the property management has agreed. */
  hasConsent: Switch.optional(),
  description: Note,
});

export function checkVinDigit(
  { vin, skipVinCheck }: { vin: string; skipVinCheck?: boolean | undefined },
  context: z.RefinementCtx,
): void {
  const [given, right] = [vin.charAt(8), vinCheckDigit(vin)];
  if (skipVinCheck || given === right) return;
  const words = {
    zh: `校验位（第 9 位）是 ${given}，按其余各位应为 ${right}。请核对车架号；进口车可跳过校验`,
    en: `The check digit (character 9) is ${given}, but the rest give ${right}. Check the VIN, or skip the check for an imported car`,
  };
  context.addIssue({ code: 'custom', path: ['vin'], ...says(words) });
}

export const openInstallation = endpoint({
  ...POST,
  path: '/workOrder/openInstallation',
  summary:
    'Apply for an installation. Without `ownerId`, the contact is the owner, and is added if new. A repeat updates the open one',
  input: Site.extend({
    ownerId: clearable(Id),
    clientId: clearable(Id),
    orderCode: clearable(OrderCode),
    vin: Vin,
    plate: clearable(Plate),
    /** Some imported cars have a VIN whose check digit does not add up. */
    skipVinCheck: Switch.optional(),
    /** False refuses, with 409, while this owner's car has an open installation. */
    allowRepeat: Switch.optional(),
  }).superRefine(checkVinDigit),
  returns: Saved,
});

export const openMove = endpoint({
  ...POST,
  path: '/workOrder/openMove',
  summary: 'Apply to move a pile to a new site',
  input: Site.extend({ pileCode: PileCode }),
  returns: Saved,
});

export const openRepair = endpoint({
  ...POST,
  path: '/workOrder/openRepair',
  summary: 'Open a repair by hand',
  input: Contact.extend({ pileCode: PileCode, cover: z.enum(COVERS), description: requiredText(1000) }),
  returns: Saved,
});

export const openRepairFromAlarm = endpoint({
  ...POST,
  path: '/workOrder/openFromAlarm',
  summary: 'Open a repair for an alarm, or find the one that is open for it',
  input: z.object({ alarmId: Id }),
  returns: Saved,
});

export const editSite = endpoint({
  ...POST,
  path: '/workOrder/editSite',
  summary: "Correct an open work order's contact and site",
  input: Edit.extend(Site.partial().shape).extend({ id: Id, phone: clearable(PhoneOrMask) }),
  returns: Nothing,
});

export const dispatchWorkOrder = endpoint({
  ...POST,
  path: '/workOrder/dispatch',
  summary: 'Give a work order to an installer, or to another one. The deadline is the end of its day',
  input: ById.extend({ departmentId: Id, assigneeId: clearable(Id), deadline: Day, note: Note }),
  returns: Nothing,
});

export const recordSurvey = endpoint({
  ...POST,
  path: '/workOrder/survey',
  summary: 'Record the survey, and quote for the cable beyond the package',
  input: ById.extend({
    supply: z.enum(SUPPLIES),
    /** A shared supply, which the pile joins once it is installed. */
    supplyId: clearable(Id),
    cableM: CableM,
    extras: Extras.optional(),
    note: Note,
  }),
  returns: z.object({
    quoteFen: z.int(),
    /** The best phase on that supply. */
    phase: z.enum(PHASES).nullable(),
  }),
});

export const recordInstallation = endpoint({
  ...POST,
  path: '/workOrder/install',
  summary: 'Record the installation. A code that is not registered yet is registered, and its key returned once',
  input: ById.extend({
    /** The customer number at the grid company. Needed for a new meter, unless it was given before. */
    gridAccount: folded(30)
      .refine(
        (account) => /^[A-Za-z\d-]+$/.test(account),
        says({ zh: '只能包含字母、数字和 -', en: 'May hold only letters, digits and -' }),
      )
      .optional(),
    /** Needed for an installation. A move keeps its pile. */
    pileCode: PileCode.optional(),
    /** For an installation. Left out, a registered pile keeps its own, and a new one gets OCPP 1.6 and 7 kW. */
    protocol: z.enum(PROTOCOLS).optional().meta({ default: 'ocpp1.6' }),
    ratedKw: RatedKw.optional().meta({ default: 7 }),
    cableM: CableM,
    /** Left out, those of the survey stand. */
    extras: Extras.optional(),
    /** Needed when the work order's firm has electricians on record. */
    electricianId: Id.optional(),
    cableMake: clearable(text(60)),
    breaker: clearable(text(60)),
    /** The installer's own tests, for the reviewer. */
    earthOhm: clearable(EarthOhm),
    leakagePassed: Switch.optional(),
    note: Note,
  }),
  returns: NewKey,
});

export const bindPile = endpoint({
  ...POST,
  path: '/workOrder/bindPile',
  summary: 'Put a device on an installation before handing it in, for its trial charge. A new key is returned once',
  input: ById.extend({ pileCode: PileCode, protocol: z.enum(PROTOCOLS).optional(), ratedKw: RatedKw.optional() }),
  returns: NewKey,
});

export const recordContact = endpoint({
  ...POST,
  path: '/workOrder/contact',
  summary: 'Record that the customer was contacted, and the appointment if one was made',
  input: ById.extend({
    /** Without an offset, it is business time. Null calls the appointment off. */
    appointmentAt: clearable(z.iso.datetime({ offset: true, local: true })),
    note: Note,
  }),
  returns: Nothing,
});

export const renewKey = endpoint({
  ...POST,
  path: '/workOrder/renewKey',
  summary:
    'Replace the key that an installation made, if it was lost before the pile ever used it. It is returned once',
  input: ById,
  returns: z.object({ password: z.string() }),
});

export const recordAcceptance = endpoint({
  ...POST,
  access: 'review:workOrder',
  path: '/workOrder/accept',
  summary:
    'Record the acceptance tests. A failure sends it back; passing binds or moves the pile and starts warranties',
  input: ById.extend({
    earthOhm: EarthOhm,
    leakagePassed: Switch,
    trialPassed: Switch,
    /** For a move: the meter on leaving the old site. Without it, the last reading that the pile reported. */
    closingWh: MeterWh.optional(),
    allowOddReading: AllowOddReading,
    /** Under `strictReview`, passes a pile that has no trial charge on record. It needs a `note`. */
    withoutEvidence: Switch.optional(),
    note: Note,
  }),
  returns: z.object({ failed: z.array(z.enum(ACCEPTANCE_CHECKS)) }),
});

export const returnWork = endpoint({
  ...POST,
  access: 'review:workOrder',
  path: '/workOrder/return',
  summary: 'Send an installation back, naming what is wrong. Returned photos must be taken again',
  input: ById.extend({
    returnedPhotos: z.array(requiredText(30)).max(MAX_PHOTO_SLOTS).optional(),
    returnedItems: z.array(z.enum(REVIEW_ITEMS)).max(REVIEW_ITEMS.length).optional(),
    note: requiredText(1000),
  }).refine(({ returnedPhotos, returnedItems }) => returnedPhotos?.length || returnedItems?.length, {
    path: ['returnedItems'],
    ...says({ zh: '请至少选择一张照片或一个项目', en: 'Choose at least one photo or item' }),
  }),
  returns: Nothing,
});

export const recordRepair = endpoint({
  ...POST,
  path: '/workOrder/repair',
  summary: 'Finish a repair. A swap takes `manage:pileKey`, and returns the new key once',
  input: ById.extend({
    note: requiredText(1000),
    /** What turned out to be at fault. */
    cover: z.enum(COVERS).optional(),
    /** What the owner is charged. Only a repair out of warranty has a fee. */
    feeFen: numeric(z.int().min(0).max(100_000_000)).optional(),
    swap: Swap.optional(),
  }),
  returns: NewKey,
});

const WithReason = ById.extend({ reason: Reason });

export const pauseWorkOrder = endpoint({
  ...POST,
  path: '/workOrder/pause',
  summary: "Stop a work order's clock",
  input: WithReason,
  returns: Nothing,
});

export const resumeWorkOrder = endpoint({
  ...POST,
  path: '/workOrder/resume',
  summary: 'Start its clock again. The deadline moves on by the length of the pause',
  input: ById,
  returns: Nothing,
});

export const cancelWorkOrder = endpoint({
  ...POST,
  access: 'cancel:workOrder',
  path: '/workOrder/cancel',
  summary: 'Cancel an open work order',
  input: WithReason,
  returns: Nothing,
});

export const commentOnWorkOrder = endpoint({
  ...POST,
  path: '/workOrder/comment',
  summary: "Add a comment to a work order's history",
  input: ById.extend({ note: requiredText(1000) }),
  returns: Nothing,
});

export const listSupplyChoices = endpoint({
  method: 'GET',
  path: '/supplyChoice/getList',
  summary: "The shared supplies that a work order's survey can choose from",
  access: 'write:workOrder',
  input: PageQuery.extend({ workOrderId: Id, name: text(100).optional() }),
  returns: pageOf(z.object({ id: z.int(), name: z.string(), parentName: z.string().nullable() })),
  dependsOn: ['supply'],
});
