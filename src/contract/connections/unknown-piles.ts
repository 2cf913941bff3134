import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Id, Instant, Nothing, numeric, Saved, text } from '../kernel/fields';
import { PileCode, RegionCode } from '../kernel/formats';
import { PageQuery, pageOf } from '../kernel/paging';
import { PROTOCOLS } from '../piles/piles';

/** A pile that tried to connect with a code that is not registered. */
export const UnknownPile = z.object({
  id: z.int(),
  code: z.string(),
  /** Null when it named none that we speak. */
  protocol: z.enum(PROTOCOLS).nullable(),
  address: z.string(),
  /** Whether it has shown the same, long enough, key every time. Registering it then keeps that key. */
  hasKey: z.boolean(),
  attempts: z.int(),
  firstAt: Instant,
  lastAt: Instant,
});

export type UnknownPile = z.infer<typeof UnknownPile>;

export const listUnknownPiles = endpoint({
  method: 'GET',
  path: '/unknownPile/getList',
  summary: 'The latest piles that were refused because their code is not registered',
  access: 'write:pile',
  input: PageQuery.extend({ code: text(48).optional() }),
  returns: pageOf(UnknownPile),
  // An IP address.
  unmasked: ['address'],
  dependsOn: ['pile'],
});

export const registerUnknownPile = endpoint({
  method: 'POST',
  path: '/unknownPile/register',
  summary: 'Register a pile that tried to connect. If it showed no usable key, a new one is returned once',
  access: 'write:pile',
  input: z.object({
    code: PileCode,
    ratedKw: numeric(z.number().min(0.5).max(400)).default(7),
    ownerId: clearable(Id),
    regionCode: clearable(RegionCode),
    /** Without it, the pile takes its region's tariff or the default one. */
    tariffId: clearable(Id),
  }),
  returns: Saved.extend({ password: z.string().optional() }),
});

export const dismissUnknownPile = endpoint({
  method: 'POST',
  path: '/unknownPile/dismiss',
  summary: 'Forget an unknown pile, until it tries again',
  access: 'write:pile',
  input: z.object({ code: PileCode }),
  returns: Nothing,
});
