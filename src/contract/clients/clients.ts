import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Edit, Id, Nothing, requiredText, Saved, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { Terms } from './terms';

export const Client = Terms.extend({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  note: z.string().nullable(),
  pileCount: z.int(),
  openWorkOrders: z.int(),
});
export type Client = z.infer<typeof Client>;

export const listClients = endpoint({
  method: 'GET',
  path: '/client/getList',
  summary: 'List the car makers, with their terms',
  access: 'read:client',
  input: PageQuery.extend({ id: Id.optional(), name: text(60).optional() }),
  returns: pageOf(Client),
  dependsOn: ['workOrder'],
});

export const listClientChoices = endpoint({
  method: 'GET',
  path: '/clientChoice/getList',
  summary: "The clients' names. A client's account gets only its own",
  returns: pageOf(z.object({ id: z.int(), name: z.string() })),
  dependsOn: ['client'],
});

export const editClient = endpoint({
  method: 'POST',
  path: '/client/doEdit',
  summary: 'Add or change a car maker. A new one takes the general rules for the terms that are left out',
  access: 'write:client',
  wholeScope: true,
  input: Edit.extend({ name: requiredText(60), note: clearable(text(500)), ...Terms.partial().shape }),
  returns: Saved,
});

export const deleteClients = endpoint({
  method: 'POST',
  path: '/client/doDelete',
  summary: 'Delete clients that no record names',
  access: 'write:client',
  wholeScope: true,
  input: Deletion,
  returns: Nothing,
});
