import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Id, Nothing, numeric, Reason, Switch, text } from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { PROTOCOLS } from './piles';

/** A meter's reading, in Wh. */
export const MeterWh = numeric(z.int().min(0).max(100_000_000_000));

export const RatedKw = numeric(z.number().min(0.5).max(400));

/** Whether to take a closing reading below the last that the pile reported. Without it, the work order rules decide. */
export const AllowOddReading = Switch.optional();

export const Handover = z.object({
  code: PileCode,
  /** Now, unless given. Charges that started after a past time go to whoever then held the pile. */
  effectiveAt: z.iso.datetime({ offset: true }).optional(),
  /** The meter's reading at the handover. By default, the last that the pile reported. */
  closingWh: MeterWh.optional(),
  allowOddReading: AllowOddReading,
  /** With the `digest` of its preview, it is refused if its effect is no longer that one. */
  shown: text(100).optional(),
});

export const transferPile = endpoint({
  method: 'POST',
  path: '/pile/transfer',
  summary: "Hand a pile to a new owner. The seller's cards, guests and schedule stop. 409 during a charge",
  access: 'write:pile',
  input: Handover.extend({ toOwnerId: Id, reason: clearable(text(200)) }),
  returns: Nothing,
});

export const retirePile = endpoint({
  method: 'POST',
  path: '/pile/retire',
  summary: 'Take a pile out of service, keeping its history. A transfer brings it back. 409 during a charge',
  access: 'write:pile',
  input: Handover.extend({ reason: Reason }),
  returns: Nothing,
});

/** A change of device: the new one's details, and the readings of both meters. What is left out stays as it was. */
export const Swap = z.object({
  /** Left out when the old meter cannot be read. */
  closingWh: MeterWh.optional(),
  allowOddReading: AllowOddReading,
  openingWh: MeterWh,
  /** YKC has no key, so only a new code can keep its old device out. */
  newCode: PileCode.optional(),
  serialNumber: clearable(text(50)),
  protocol: z.enum(PROTOCOLS).optional(),
  ratedKw: RatedKw.optional(),
});

/** A key that was just made. It cannot be read again. */
export const NewKey = z.object({ password: z.string().optional() });

export const swapPile = endpoint({
  method: 'POST',
  path: '/pile/swap',
  summary: 'Replace the device, keeping owner, site and history. The old one is refused; the new key is returned once',
  access: 'manage:pileKey',
  input: Swap.extend({ code: PileCode }),
  returns: NewKey,
});
