import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Id, Reason, text } from '../kernel/fields';
import { says } from '../kernel/text';
import { Handover } from '../piles/pile-life';
import { Effect, Shown } from './effect';

const Previewed = Handover.omit({ shown: true });

export const previewTransfer = endpoint({
  method: 'POST',
  path: '/pile/previewTransfer',
  summary: 'What a transfer would change. Nothing is stored',
  access: 'write:pile',
  input: Previewed.extend({ toOwnerId: Id, reason: clearable(text(200)) }).refine(
    ({ effectiveAt, reason }) => !effectiveAt || !!reason,
    {
      path: ['reason'],
      ...says({ zh: '补记过去的过户须填写原因', en: 'A transfer that is dated back needs a reason' }),
    },
  ),
  returns: Effect,
});

export const previewRetirement = endpoint({
  method: 'POST',
  path: '/pile/previewRetirement',
  summary: 'What a retirement would change. Nothing is stored',
  access: 'write:pile',
  input: Previewed.extend({ reason: Reason }),
  returns: Effect,
});

/** `id` is the `handover.id` of an entry in the pile's timeline. */
const Undoing = ById.extend({ reason: Reason });
const Redating = Undoing.extend({ effectiveAt: z.iso.datetime({ offset: true }) });

const MENDING = { method: 'POST', access: 'correct:order', returns: Effect } as const;

export const previewRedating = endpoint({
  ...MENDING,
  path: '/pile/previewRedateHandover',
  summary: 'What another date for a transfer or retirement would change. Nothing is stored',
  input: Redating,
});

export const redateHandover = endpoint({
  ...MENDING,
  path: '/pile/redateHandover',
  summary: 'Give a transfer or retirement another date, and judge the orders in between again. Takes `write:pile` too',
  input: Redating.extend(Shown.shape),
});

export const previewUndoing = endpoint({
  ...MENDING,
  path: '/pile/previewUndoHandover',
  summary: 'What undoing a transfer or retirement would change. Nothing is stored',
  input: Undoing,
});

export const undoHandover = endpoint({
  ...MENDING,
  path: '/pile/undoHandover',
  summary: "Undo a pile's latest transfer or retirement, and judge its orders again. Takes `write:pile` too",
  input: Undoing.extend(Shown.shape),
});
