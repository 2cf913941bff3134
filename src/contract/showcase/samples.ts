import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Deletion,
  Edit,
  Instant,
  Nothing,
  numeric,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';
import { PICTURE_COUNT } from './pictures';

// `access` cannot say "every role but one", so the server also checks NOT_EDITOR in these endpoints' routes.

const Status = z.enum(['published', 'draft', 'deleted']);

/** A row of the sample table: an article for pile owners. */
const Sample = z.object({
  id: z.int(),
  version: z.int(),
  uuid: z.string(),
  title: z.string(),
  description: z.string().nullable(),
  status: Status,
  author: z.string(),
  datetime: Instant,
  pageViews: z.int(),
  imageNo: z.int(),
  /** The picture of that number, as a data address. */
  img: z.string(),
  /** Whether it is recommended. */
  switch: z.boolean(),
  /** Readers who found it useful. */
  percent: z.int(),
  rate: z.int(),
  /** How much of it has been proofread. */
  percentage: z.int(),
});
export type Sample = z.infer<typeof Sample>;

export const listSamples = endpoint({
  method: 'GET',
  path: '/table/getList',
  access: 'read:system',
  summary: 'List the sample table (not for Editors)',
  input: listQuery(['id', 'datetime', 'pageViews', 'rate', 'percentage']).extend({
    title: text(100).optional(),
    author: text(100).optional(),
    status: Status.optional(),
  }),
  returns: pageOf(Sample),
});

export const getSample = endpoint({
  method: 'GET',
  path: '/table/getDetail',
  access: 'read:system',
  summary: 'One sample row (not for Editors)',
  input: ById,
  returns: Sample,
});

export const editSample = endpoint({
  method: 'POST',
  path: '/table/doEdit',
  access: 'write:system',
  summary: 'Add or change a sample row (not for Editors)',
  input: Edit.extend({
    title: requiredText(100),
    description: clearable(text(1000)),
    status: Status.optional(),
    author: requiredText(100).optional(),
    imageNo: numeric(z.int().min(1).max(PICTURE_COUNT)).optional(),
    switch: Switch.optional(),
    rate: numeric(z.int().min(1).max(5)).optional(),
    percentage: numeric(z.int().min(0).max(100)).optional(),
  }),
  returns: Saved,
});

export const deleteSamples = endpoint({
  method: 'POST',
  path: '/table/doDelete',
  access: 'delete:system',
  summary: 'Delete sample rows (not for Editors)',
  input: Deletion,
  returns: Nothing,
});

export const listDescriptions = endpoint({
  method: 'GET',
  path: '/description/getList',
  summary: 'The terms that the sample rows use (not for Editors)',
  input: PageQuery.extend({ title: text(100).optional() }),
  returns: pageOf(z.object({ id: z.int(), title: z.string(), description: z.string() })),
});
