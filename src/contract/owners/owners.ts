import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PhoneOrMask } from '../kernel/formats';
import { listQuery, PlaceFilter, pageOf } from '../kernel/paging';

export const Owner = z.object({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  /** Masked: 139****0001. */
  phone: z.string(),
  /** Phones in it are masked. */
  note: z.string().nullable(),
  erased: z.boolean(),
  departmentId: z.int().nullable(),
  clientId: z.int().nullable(),
  pileCount: z.int(),
  cardCount: z.int(),
  carCount: z.int(),
  createdAt: Instant,
});
export type Owner = z.infer<typeof Owner>;

export const listOwners = endpoint({
  method: 'GET',
  path: '/owner/getList',
  summary: 'List owners',
  access: 'read:owner',
  input: listQuery(['name', 'createdAt']).extend({
    name: text(100).optional(),
    /** A whole phone number, or its last four digits. */
    phone: text(30).optional(),
    /** Part of a name, or a phone as above. */
    keyword: text(100).optional(),
    ...PlaceFilter.shape,
  }),
  returns: pageOf(Owner),
  dependsOn: ['pile', 'card', 'car'],
});

export const getOwner = endpoint({
  method: 'GET',
  path: '/owner/getDetail',
  summary: 'One owner',
  access: 'read:owner',
  input: ById,
  returns: Owner,
  dependsOn: ['pile', 'card', 'car'],
});

export const editOwner = endpoint({
  method: 'POST',
  path: '/owner/doEdit',
  summary: 'Add or change an owner',
  access: 'write:owner',
  input: Edit.extend({
    name: requiredText(100),
    phone: PhoneOrMask,
    note: clearable(text(500)),
    departmentId: clearable(Id),
    clientId: clearable(Id),
    /** False refuses, with 409, a name and phone that another owner has. */
    allowTwin: Switch.optional(),
  }),
  returns: Saved,
});

export const deleteOwners = endpoint({
  method: 'POST',
  path: '/owner/doDelete',
  summary: 'Delete owners who have no pile, card, car or order',
  access: 'delete:owner',
  input: Deletion,
  returns: Nothing,
});
