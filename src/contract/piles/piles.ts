import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Day,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  numeric,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PileCode, PileKey, RegionCode } from '../kernel/formats';
import { listQuery, PlaceFilter, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { WITH_LOGGED_REASON } from '../owners/privacy';

export const PROTOCOLS = ['ocpp1.6', 'ocpp2.0.1', 'ykc'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** From the most to the least pressing: a pile shows the first that any of its connectors has. */
export const CONNECTOR_STATUSES = ['faulted', 'charging', 'paused', 'pluggedIn', 'available', 'unavailable'] as const;
export type ConnectorStatus = (typeof CONNECTOR_STATUSES)[number];

export const PILE_STATUSES = [...CONNECTOR_STATUSES, 'offline'] as const;
export type PileStatus = (typeof PILE_STATUSES)[number];

export const PILE_STANDINGS = [...PILE_STATUSES, 'retired'] as const;
export type PileStanding = (typeof PILE_STANDINGS)[number];

/** A pile in service has no tariff, or one whose regions it is not in. */
const TariffProblem = z.enum(['none', 'otherRegion']);
export type TariffProblem = z.infer<typeof TariffProblem>;

export const EXPIRING_WITHIN_DAYS = 30;
export const FAULTED_WITHIN_DAYS = 30;

const Days = numeric(z.int().min(0).max(3650));

export const Pile = z.object({
  id: z.int(),
  version: z.int(),
  code: z.string(),
  name: z.string().nullable(),
  protocol: z.enum(PROTOCOLS),
  ratedKw: z.number(),
  online: z.boolean(),
  status: z.enum(PILE_STATUSES),
  /** Its status, unless it has been retired. */
  standing: z.enum(PILE_STANDINGS),
  /** Null while it is offline or has no charge. */
  powerW: z.int().nullable(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  tariffId: z.int().nullable(),
  tariffName: z.string().nullable(),
  tariffProblem: TariffProblem.nullable(),
  departmentId: z.int().nullable(),
  clientId: z.int().nullable(),
  regionCode: z.string().nullable(),
  /** Province, city and district. */
  regionName: z.string().nullable(),
  /** Masked. Sent back in an edit, it leaves the real one intact. */
  address: z.string().nullable(),
  installedOn: z.string().nullable(),
  plugAndCharge: z.boolean(),
  clockIsUtc: z.boolean(),
  vendor: z.string().nullable(),
  model: z.string().nullable(),
  serialNumber: z.string().nullable(),
  firmware: z.string().nullable(),
  iccid: z.string().nullable(),
  /** The last days of its SIM's contract, and of its meter's verification. */
  simExpiresOn: z.string().nullable(),
  meterExpiresOn: z.string().nullable(),
  lastSeenAt: Instant.nullable(),
  retiredAt: Instant.nullable(),
  createdAt: Instant,
});
export type Pile = z.infer<typeof Pile>;

/** Number 0 is the pile as a whole. */
export const Connector = z.object({
  number: z.int(),
  status: z.enum(CONNECTOR_STATUSES),
  /** The pile's own code and words for what is wrong. */
  fault: z.string().nullable(),
  reportedAt: Instant,
});
export type Connector = z.infer<typeof Connector>;

export const listPiles = endpoint({
  method: 'GET',
  path: '/pile/getList',
  summary: 'List piles, with live status',
  access: 'read:pile',
  input: listQuery([
    'code',
    'status',
    'standing',
    'ratedKw',
    'installedOn',
    'lastSeenAt',
    'createdAt',
    'model',
    'firmware',
    'simExpiresOn',
    'meterExpiresOn',
  ]).extend({
    /** Part of a code. An exact match comes first. */
    code: text(48).optional(),
    status: z.enum(PILE_STATUSES).optional(),
    standing: z.enum(PILE_STANDINGS).optional(),
    online: Switch.optional(),
    retired: Switch.optional(),
    protocol: z.enum(PROTOCOLS).optional(),
    ownerId: Id.optional(),
    ownerName: text(100).optional(),
    tariffId: Id.optional(),
    tariffProblem: TariffProblem.optional(),
    /** A province or city includes all that is in it. */
    regionCode: RegionCode.optional(),
    ...PlaceFilter.shape,
    /** The firm in whose department it is. */
    firmId: Id.optional(),
    /** Whole names. */
    model: text(255).optional(),
    firmware: text(255).optional(),
    /** Piles for which this is not known. */
    lacks: z.enum(['model', 'firmware', 'client', 'firm', 'city']).optional(),
    /** Offline for at least so many days, and for fewer than so many. These and the rest leave retired piles out. */
    offlineDays: Days.optional(),
    offlineUnderDays: Days.optional(),
    neverConnected: Switch.optional(),
    /** It has run out, or does within 30 days. */
    expiring: z.enum(['sim', 'meter']).optional(),
    /** It has reported a fault in the last 30 days, on the firmware that it has now. */
    faultedLately: Switch.optional(),
  }),
  returns: pageOf(Pile),
  dependsOn: ['order', 'owner', 'tariff'],
});

export const getPile = endpoint({
  method: 'GET',
  path: '/pile/getDetail',
  summary: 'One pile, with its connectors',
  access: 'read:pile',
  input: ById,
  returns: Pile.extend({ connectors: z.array(Connector) }),
  dependsOn: ['order', 'owner', 'tariff'],
});

export const editPile = endpoint({
  method: 'POST',
  path: '/pile/doEdit',
  summary: 'Register or change a pile. A generated key is returned once',
  access: 'write:pile',
  input: Edit.extend({
    code: PileCode,
    protocol: z.enum(PROTOCOLS),
    ratedKw: numeric(z.number().min(0.5).max(400)),
    /** The pile's key. Changing that of an existing pile takes `manage:pileKey`. */
    password: clearable(PileKey),
    name: clearable(text(60)),
    ownerId: clearable(Id),
    /** Left out for a new pile, it is that of the pile's narrowest region, if one has a tariff. */
    tariffId: clearable(Id),
    departmentId: clearable(Id),
    clientId: clearable(Id),
    regionCode: clearable(RegionCode),
    address: clearable(text(200)),
    installedOn: clearable(Day),
    simExpiresOn: clearable(Day),
    meterExpiresOn: clearable(Day),
    /** Whether a charge may start with no card. On by default. */
    plugAndCharge: Switch.optional(),
    /** Whether its times are UTC when they name no zone. By default they are business time. */
    clockIsUtc: Switch.optional(),
  }).refine(({ protocol, code }) => protocol !== 'ykc' || /^\d{14}$/.test(code), {
    path: ['code'],
    ...says({ zh: '云快充桩编号须为 14 位数字', en: 'A YKC code has 14 digits' }),
  }),
  returns: Saved.extend({ password: z.string().optional() }),
});

export const resetPileKey = endpoint({
  method: 'POST',
  path: '/pile/resetKey',
  summary: 'Give a pile a new key, returned once. The pile is cut off until the key is typed into it',
  access: 'manage:pileKey',
  input: ById,
  returns: z.object({ password: z.string() }),
});

export const deletePiles = endpoint({
  method: 'POST',
  path: '/pile/doDelete',
  summary: 'Delete piles that have no orders',
  access: 'delete:pile',
  input: Deletion,
  returns: Nothing,
});

export const revealAddress = endpoint({
  ...WITH_LOGGED_REASON,
  path: '/pile/revealAddress',
  summary: "A pile's whole address. The reason is logged",
  returns: z.object({ value: z.string() }),
  unmasked: ['value'],
});
