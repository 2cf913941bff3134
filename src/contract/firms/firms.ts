import { z } from 'zod';
import { Fen } from '../clients/terms';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Edit, Id, Nothing, numeric, requiredText, Saved, Switch, text } from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';

/** A certificate counts as expiring from this many days before its last. */
export const EXPIRING_WITHIN_DAYS = 30;
export const MAX_CONTACTS = 10;

export const RateCard = z.object({
  /** For each finished work order, by its kind. */
  installFen: Fen,
  moveFen: Fen,
  repairFen: Fen,
  /** The firm's share of the customer's fee for cable, extras or a repair. */
  extrasPercent: numeric(z.int().min(0).max(100)),
  onTimeFen: Fen,
  /** For an installation or a move that was never returned. */
  firstPassFen: Fen,
  /** For each day, or part of one, after the deadline. */
  lateDayFen: Fen,
  returnFen: Fen,
});
export type RateCard = z.infer<typeof RateCard>;

const FirmContact = z.object({ name: requiredText(40), duty: clearable(text(40)), phone: requiredText(30) });

export const Firm = z.object({
  id: z.int(),
  version: z.int(),
  /** That of its department, in which its accounts are. */
  name: z.string(),
  departmentId: z.int(),
  contacts: z.array(FirmContact),
  /** Region codes. */
  territory: z.array(z.string()),
  territoryNames: z.array(z.string()),
  takesWork: z.boolean(),
  openWorkOrders: z.int(),
  devicesInStock: z.int(),
  electricians: z.int(),
  /** Those whose certificate holds today. */
  certified: z.int(),
  /** Null without `read:firmPay`. */
  rateCard: RateCard.nullable(),
});
export type Firm = z.infer<typeof Firm>;

export const listFirms = endpoint({
  method: 'GET',
  path: '/firm/getList',
  summary: "List the installer firms. A firm's account gets only its own",
  access: 'read:firm',
  input: listQuery(['name', 'openWorkOrders']).extend({
    id: Id.optional(),
    name: text(100).optional(),
    /** Those that serve all of it, or a part. */
    regionCode: RegionCode.optional(),
  }),
  returns: pageOf(Firm),
  unmasked: ['phone'],
  dependsOn: ['workOrder', 'device', 'electrician', 'departmentManagement'],
});

export const listFirmChoices = endpoint({
  method: 'GET',
  path: '/firmChoice/getList',
  summary: "The firms' names",
  returns: pageOf(Firm.pick({ id: true, name: true, departmentId: true, takesWork: true })),
  dependsOn: ['firm', 'departmentManagement'],
});

export const editFirm = endpoint({
  method: 'POST',
  path: '/firm/doEdit',
  summary: 'Add or change a firm. A new one gets a department of its name, unless `departmentId` names one',
  access: 'write:firm',
  input: Edit.extend({
    name: requiredText(50).optional(),
    departmentId: clearable(Id),
    contacts: z.array(FirmContact).max(MAX_CONTACTS).optional(),
    territory: z.array(RegionCode).max(400).optional(),
    takesWork: Switch.optional(),
  }),
  returns: Saved.extend({ departmentId: z.int() }),
});

export const editRateCard = endpoint({
  method: 'POST',
  path: '/firm/setRateCard',
  summary: "Change any of a firm's rates. They hold for every sheet that is not frozen",
  access: 'write:firmPay',
  wholeScope: true,
  input: Edit.extend({ id: Id, ...RateCard.partial().shape }),
  returns: Nothing,
});

export const deleteFirms = endpoint({
  method: 'POST',
  path: '/firm/doDelete',
  summary: 'Delete firms that have had no work or stock. Their departments stay',
  access: 'write:firm',
  input: Deletion,
  returns: Nothing,
});
