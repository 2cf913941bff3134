import * as z from 'zod';
import { Id, numeric } from './fields';

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 1000;

export const PageQuery = z.object({
  pageNo: numeric(z.int().min(1).max(1_000_000)).default(1),
  pageSize: numeric(z.int().min(1).max(MAX_PAGE_SIZE)).default(DEFAULT_PAGE_SIZE),
});

/** The query of a list that can be sorted by the given fields. Extend it with the list's filters. */
export function listQuery<const Field extends string>(sortable: [Field, ...Field[]]) {
  return PageQuery.extend({ sortBy: z.enum(sortable).optional(), sortOrder: z.enum(['asc', 'desc']).optional() });
}

export function pageOf<Row extends z.ZodType>(row: Row): z.ZodObject<{ list: z.ZodArray<Row>; total: z.ZodInt }> {
  return z.object({ list: z.array(row), total: z.int() });
}

/** The filters of every list of customers' records. A department includes all below it. */
export const PlaceFilter = z.object({ clientId: Id.optional(), departmentId: Id.optional() });
export type PlaceFilter = z.infer<typeof PlaceFilter>;
