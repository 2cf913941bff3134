import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Id, requiredText, Saved, Switch, text } from '../kernel/fields';
import { Phone, RegionCode, Vin } from '../kernel/formats';
import { checkVinDigit, POST } from './work-order-steps';
import { OrderCode } from './work-orders';

/** An installation as a car maker orders it. */
export const Application = z.object({
  orderCode: OrderCode,
  contactName: requiredText(100),
  phone: Phone,
  regionCode: RegionCode,
  address: requiredText(200),
  vin: Vin,
  carModel: text(60).optional(),
  deviceModel: text(60).optional(),
  dealer: text(100).optional(),
  description: text(1000).optional(),
});
export type Application = z.infer<typeof Application>;

export const sendApplication = endpoint({
  ...POST,
  path: '/workOrder/apply',
  summary:
    "Send a client's application. Sending its `orderCode` again applies what has changed since, and doubles nothing",
  input: Application.extend({
    /** Needed, except from a client's own account or key. */
    clientId: Id.optional(),
    /** By default the caller's. */
    managingDepartmentId: Id.optional(),
    skipVinCheck: Switch.optional(),
  }).superRefine(checkVinDigit),
  returns: Saved.extend({ outcome: z.enum(['added', 'updated', 'unchanged']), notes: z.array(z.string()) }),
});
