import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Day, Deletion, Edit, folded, Id, Nothing, requiredText, Saved, text } from '../kernel/fields';
import { Phone } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';

export const CERTIFICATE_STANDINGS = ['valid', 'expiring', 'expired'] as const;

export const Electrician = z.object({
  id: z.int(),
  version: z.int(),
  firmId: z.int(),
  firmName: z.string(),
  name: z.string(),
  phone: z.string().nullable(),
  certificateCode: z.string(),
  /** The certificate's last day. */
  validUntil: z.string(),
  standing: z.enum(CERTIFICATE_STANDINGS),
});
export type Electrician = z.infer<typeof Electrician>;

export const listElectricians = endpoint({
  method: 'GET',
  path: '/electrician/getList',
  summary: "List the firms' electricians",
  access: 'read:firm',
  input: listQuery(['name', 'validUntil']).extend({
    id: Id.optional(),
    firmId: Id.optional(),
    name: text(40).optional(),
    standing: z.enum(CERTIFICATE_STANDINGS).optional(),
  }),
  returns: pageOf(Electrician),
  unmasked: ['phone'],
  dependsOn: ['firm'],
});

export const editElectrician = endpoint({
  method: 'POST',
  path: '/electrician/doEdit',
  summary: "Add or change an electrician. A firm's account can do so for its own",
  access: 'write:firm',
  input: Edit.extend({
    firmId: Id,
    name: requiredText(40),
    phone: clearable(Phone),
    certificateCode: folded(40),
    validUntil: Day,
  }),
  returns: Saved,
});

export const deleteElectricians = endpoint({
  method: 'POST',
  path: '/electrician/doDelete',
  summary: "Delete electricians. Their work orders' histories keep the name and certificate",
  access: 'write:firm',
  input: Deletion,
  returns: Nothing,
});
