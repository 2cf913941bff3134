import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';

const Goods = z.object({
  id: z.int(),
  uuid: z.string(),
  title: z.string(),
  description: z.string(),
  /** It has one of these three: a Remix Icon name, the name of one of the console's own SVGs, or a picture. */
  icon: z.string().optional(),
  svg: z.string().optional(),
  image: z.string().optional(),
  /** In yuan. */
  price: z.number(),
  label: z.array(z.string()),
  company: z.string(),
  /** Where the console shows it alone. */
  url: z.string(),
});
export type Goods = z.infer<typeof Goods>;

export const listGoods = endpoint({
  method: 'GET',
  path: '/goods/getList',
  summary: 'List the sample material market',
  access: 'Admin',
  input: PageQuery.extend({ title: text(100).optional() }),
  returns: pageOf(Goods),
});
