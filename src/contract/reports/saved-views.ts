import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Deletion, Nothing, requiredText, Saved, text } from '../kernel/fields';

export const MAX_SAVED_VIEWS = 30;

const ViewedList = z.enum(['pile', 'alarm']);
export type ViewedList = z.infer<typeof ViewedList>;

export const listSavedViews = endpoint({
  method: 'GET',
  path: '/savedView/getList',
  summary: "The caller's saved filters",
  personal: true,
  input: z.object({ list: ViewedList.optional() }),
  returns: z.object({
    list: z.array(z.object({ id: z.int(), name: z.string(), filters: z.record(z.string(), z.string()) })),
  }),
});

export const saveView = endpoint({
  method: 'POST',
  path: '/savedView/doEdit',
  summary: "Save a list's filters under a name, in place of any that had it",
  personal: true,
  input: z.object({ list: ViewedList, name: requiredText(30), filters: z.record(text(40), text(255)) }),
  returns: Saved,
});

export const deleteSavedViews = endpoint({
  method: 'POST',
  path: '/savedView/doDelete',
  summary: "Delete some of the caller's saved filters",
  personal: true,
  input: Deletion,
  returns: Nothing,
});
