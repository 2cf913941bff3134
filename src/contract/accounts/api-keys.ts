import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Day, Deletion, Edit, Id, Instant, Nothing, requiredText, Saved, text } from '../kernel/fields';
import { listQuery, pageOf } from '../kernel/paging';

export const ApiKey = z.object({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  /** The key's last four characters. */
  ending: z.string(),
  role: z.string(),
  departmentId: z.int().nullable(),
  clientId: z.int().nullable(),
  /** The Admin who is responsible for the key: whoever saved it last. */
  keeper: z.string(),
  /** `suspended` while its keeper is disabled, or no longer an Admin. */
  status: z.enum(['active', 'expired', 'suspended']),
  validUntil: z.string().nullable(),
  lastUsedAt: Instant.nullable(),
  createdAt: Instant,
});
export type ApiKey = z.infer<typeof ApiKey>;

export const listApiKeys = endpoint({
  method: 'GET',
  path: '/apiKey/getList',
  summary: 'List API keys',
  access: 'Admin',
  personal: true,
  input: listQuery(['name', 'lastUsedAt', 'createdAt']).extend({ id: Id.optional(), name: text(100).optional() }),
  returns: pageOf(ApiKey),
  dependsOn: ['userManagement', 'roleManagement'],
});

export const editApiKey = endpoint({
  method: 'POST',
  path: '/apiKey/doEdit',
  summary: 'Make or change an API key. A new key is returned once',
  access: 'Admin',
  personal: true,
  input: Edit.extend({
    name: requiredText(50),
    role: requiredText(64),
    departmentId: clearable(Id),
    clientId: clearable(Id),
    validUntil: clearable(Day),
  }),
  returns: Saved.extend({ key: z.string().optional() }),
});

export const deleteApiKeys = endpoint({
  method: 'POST',
  path: '/apiKey/doDelete',
  summary: 'Revoke API keys',
  access: 'Admin',
  personal: true,
  input: Deletion,
  returns: Nothing,
});
