import * as z from 'zod';
import { Deletion } from '../kernel/fields';
import { says } from '../kernel/text';
import { listPiles } from './piles';

export const MAX_BULK_PILES = 100_000;

const {
  pageNo: _no,
  pageSize: _size,
  sortBy: _by,
  sortOrder: _order,
  ...pileFilters
} = (listPiles.input as NonNullable<typeof listPiles.input>).shape;

export const PileFilter = z.strictObject(pileFilters);
export type PileFilter = z.output<typeof PileFilter>;

export const PileChoice = z
  .object({
    ids: Deletion.shape.ids.optional(),
    ownerIds: Deletion.shape.ids.optional(),
    /** The filters of /pile/getList; `{}` is every pile. Strict, because a misspelt one would widen the choice. */
    filter: PileFilter.optional(),
  })
  .refine(
    ({ ids, ownerIds, filter }) => ids || ownerIds || filter,
    says({ zh: '请选择充电桩', en: 'Choose piles by ids, ownerIds or filter' }),
  );
export type PileChoice = z.input<typeof PileChoice>;
