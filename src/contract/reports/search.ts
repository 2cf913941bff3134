import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { text } from '../kernel/fields';

export const Suggestion = z.object({
  value: z.string(),
  /** An address inside the console, such as `#/charging/piles/7`. */
  url: z.string().optional(),
  kind: z.enum(['pile', 'owner', 'order', 'workOrder', 'device', 'firm', 'car', 'card']),
  detail: z.string(),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const search = endpoint({
  method: 'GET',
  path: '/search/getList',
  summary:
    "Find piles, owners, orders, work orders, stock and firms. A plate, VIN, card, serial, ICCID or maker's number is found whole or by its end",
  input: z.object({ keyword: text(100).optional() }),
  returns: z.object({ list: z.array(Suggestion), total: z.int() }),
});
