import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Day,
  Deletion,
  Edit,
  Instant,
  Nothing,
  numeric,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';
import { BandSpan, BillLine, MAX_TIER_KWH, Periods, Seasons, StoredRates, Tiers } from './rates';

/** Its `periods` and `seasons` are those in force now. */
export const Tariff = StoredRates.extend({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  note: z.string().nullable(),
  /** Whether a new pile takes it when no region decides. One that has regions goes to no pile that is elsewhere. */
  isDefault: z.boolean(),
  regionCodes: z.array(z.string()),
  /** `takenBy` names the tariff that got the region later, which new piles there take instead. */
  regions: z.array(z.object({ code: z.string(), name: z.string(), takenBy: z.string().nullable() })),
  /** When its next scheduled version begins. */
  nextChangeAt: Instant.nullable(),
  pileCount: z.int(),
  createdAt: Instant,
});
export type Tariff = z.infer<typeof Tariff>;

export const TariffVersion = StoredRates.extend({
  id: z.int(),
  /** Counts from 1. The first version also prices charges from before its `effectiveFrom`. */
  number: z.int(),
  effectiveFrom: Instant,
  state: z.enum(['past', 'current', 'scheduled']),
  /** The row that this one corrects and replaces. It has that row's `number` and `effectiveFrom`. */
  correctsId: z.int().nullable(),
  createdBy: z.string().nullable(),
});
export type TariffVersion = z.infer<typeof TariffVersion>;

export const listTariffs = endpoint({
  method: 'GET',
  path: '/tariff/getList',
  summary: 'List tariffs',
  access: 'read:tariff',
  input: listQuery(['name', 'createdAt']).extend({
    name: text(60).optional(),
    isDefault: Switch.optional(),
    /** Those with a region in or around this one. */
    regionCode: RegionCode.optional(),
    /** Gives the prices in force at the end of this day, in place of those in force now. */
    pricesOn: Day.optional(),
  }),
  returns: pageOf(Tariff),
  dependsOn: ['pile'],
});

export const getTariff = endpoint({
  method: 'GET',
  path: '/tariff/getDetail',
  summary: 'One tariff, with its versions, newest first',
  access: 'read:tariff',
  input: ById,
  returns: Tariff.extend({ versions: z.array(TariffVersion) }),
});

export const getTariffForPlace = endpoint({
  method: 'GET',
  path: '/tariff/getForPlace',
  summary: 'The tariff that a new pile would take in a region, or with none',
  access: 'read:tariff',
  input: z.object({ regionCode: RegionCode.optional() }),
  returns: z.object({ tariff: z.object({ id: z.int(), name: z.string() }).nullable() }),
});

const MAX_REGIONS = 200;

/** Prices as an edit gives them. */
export const EditedRates = z.object({
  periods: Periods,
  seasons: Seasons.optional(),
  /** Left out, the tiers stay as they are. Null removes them. */
  tiers: clearable(Tiers),
});

export const editTariff = endpoint({
  method: 'POST',
  path: '/tariff/doEdit',
  summary: 'Add or change a tariff. Changed prices make a new dated version',
  access: 'write:tariff',
  input: Edit.extend({
    name: requiredText(60),
    note: clearable(text(500)),
    isDefault: Switch.optional(),
    /** Provinces, cities or districts whose new piles take this tariff. */
    regionCodes: z.array(RegionCode).max(MAX_REGIONS).optional(),
    ...EditedRates.shape,
    /**
     * The prices that the edit began from: today's unless given. Only what differs from them is changed, so that
     * nothing scheduled is undone. With null, the prices are taken exactly as they are sent.
     */
    basedOn: EditedRates.nullable().optional(),
    /** A later day on which changed prices begin. Without it, or with today, they begin now. */
    effectiveOn: clearable(Day),
  }),
  returns: Saved,
});

export const cancelTariffVersion = endpoint({
  method: 'POST',
  path: '/tariff/cancelVersion',
  summary: 'Withdraw a version that has not begun',
  access: 'write:tariff',
  input: ById,
  returns: Nothing,
});

export const deleteTariffs = endpoint({
  method: 'POST',
  path: '/tariff/doDelete',
  summary: 'Delete tariffs that no pile or order has used',
  access: 'delete:tariff',
  input: Deletion,
  returns: Nothing,
});

export const tryTariff = endpoint({
  method: 'POST',
  path: '/tariff/tryCharge',
  summary: 'Price a steady charge under the given periods. Nothing is stored',
  access: 'read:tariff',
  input: z.object({
    periods: Periods,
    seasons: Seasons.optional(),
    tiers: clearable(Tiers),
    /** How much of the tiers' cycle is used before the charge. */
    usedKwh: numeric(z.number().min(0).max(MAX_TIER_KWH)).optional(),
    day: Day,
    /** 'HH:mm' in business time. */
    start: z.iso.time({ precision: -1 }),
    minutes: numeric(z.int().min(1).max(4320)),
    powerKw: numeric(z.number().positive().max(400)),
  }),
  returns: z.object({ energyWh: z.int(), amountFen: z.int(), lines: z.array(BillLine), spans: z.array(BandSpan) }),
});
