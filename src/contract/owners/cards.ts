import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Day, Deletion, Edit, Id, Instant, Nothing, Saved, Switch, text } from '../kernel/fields';
import { CardTag } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';

export const Card = z.object({
  id: z.int(),
  version: z.int(),
  tag: z.string(),
  label: z.string().nullable(),
  ownerId: z.int(),
  ownerName: z.string(),
  carId: z.int().nullable(),
  /** The car's plate, or its VIN when it has none. */
  carName: z.string().nullable(),
  blocked: z.boolean(),
  validUntil: z.string().nullable(),
  createdAt: Instant,
});
export type Card = z.infer<typeof Card>;

export const listCards = endpoint({
  method: 'GET',
  path: '/card/getList',
  summary: 'List cards',
  access: 'read:owner',
  input: listQuery(['tag', 'createdAt']).extend({
    tag: text(36).optional(),
    ownerId: Id.optional(),
    blocked: Switch.optional(),
  }),
  returns: pageOf(Card),
  dependsOn: ['owner', 'car'],
});

export const editCard = endpoint({
  method: 'POST',
  path: '/card/doEdit',
  summary: 'Add or change a card',
  access: 'write:owner',
  input: Edit.extend({
    tag: CardTag,
    ownerId: Id,
    label: clearable(text(50)),
    /** Charges started with this card are recorded against this car. */
    carId: clearable(Id),
    blocked: Switch.optional(),
    /** The last day on which it starts a charge. */
    validUntil: clearable(Day),
  }),
  returns: Saved,
});

export const deleteCards = endpoint({
  method: 'POST',
  path: '/card/doDelete',
  summary: 'Delete cards that are not charging now',
  access: 'delete:owner',
  input: Deletion,
  returns: Nothing,
});
