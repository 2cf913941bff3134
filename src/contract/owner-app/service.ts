import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Nothing, numeric, requiredText, Saved, text } from '../kernel/fields';
import { ChosenExtra, WorkOrder } from '../work-orders/work-orders';
import { ByCode } from './piles';
import { MAX_PICTURE_BYTES } from './sharing';

const CableAndExtras = z.object({
  totalFen: z.int(),
  cableFen: z.int(),
  cableM: z.number(),
  packageM: z.number(),
  extras: z.array(ChosenExtra),
});

const MyWork = WorkOrder.pick({
  id: true,
  kind: true,
  stage: true,
  pileCode: true,
  description: true,
  appointmentAt: true,
  agreedFen: true,
  feeFen: true,
  paidFen: true,
  rating: true,
  createdAt: true,
  endedAt: true,
}).extend({
  /** What the owner reported while it was open. */
  additions: z.array(z.string()),
  isPaused: z.boolean(),
  installerName: z.string().nullable(),
  quote: CableAndExtras.nullable(),
  /** What was really used, once the installer has handed in. The bill goes by this. */
  used: CableAndExtras.nullable(),
  /** The photos that the owner sent. */
  photos: z.array(z.object({ url: z.string() })),
});
export type MyWork = z.infer<typeof MyWork>;

export const work = endpoint({
  method: 'GET',
  path: '/me/work',
  summary: "One's latest installations, moves and repairs",
  access: 'owner',
  returns: z.object({ list: z.array(MyWork) }),
});

export const agree = endpoint({
  method: 'POST',
  path: '/me/agree',
  summary: 'Agree to a quote. Refused if it is no longer the amount that was shown',
  access: 'owner',
  input: ById.extend({ shownFen: numeric(z.int().min(0).max(1e9)) }),
  returns: Nothing,
});

export const rate = endpoint({
  method: 'POST',
  path: '/me/rate',
  summary: 'Rate finished work',
  access: 'owner',
  input: ById.extend({ rating: numeric(z.int().min(1).max(5)), note: clearable(text(300)) }),
  returns: Nothing,
});

export const reportFault = endpoint({
  method: 'POST',
  path: '/me/reportFault',
  summary: "Open a repair of one's pile, or add to the one that is open",
  access: 'owner',
  input: ByCode.extend({ description: requiredText(500) }),
  returns: Saved.extend({ wasOpen: z.boolean() }),
});

export const FaultPhotoFields = ById.extend({ uploadKey: requiredText(40) });

export const addFaultPhoto = endpoint({
  method: 'POST',
  path: '/me/addFaultPhoto',
  summary: "Add a photo to one's open repair. One that is sent again with the same `uploadKey` is stored once",
  access: 'owner',
  upload: { maxBytes: MAX_PICTURE_BYTES, fields: FaultPhotoFields },
  returns: Nothing,
});
