import * as z from 'zod';
import { type Endpoint, endpoint } from './endpoint';
import { Nothing } from './fields';

export const MAX_EXPORT_ROWS = 1_000_000;

/** `ndjson` is the list's own rows, a line of JSON each. */
export const EXPORT_TYPES = { csv: 'text/csv', ndjson: 'application/x-ndjson' } as const;
export type ExportFormat = keyof typeof EXPORT_TYPES;

/** The shape of a list's rows, or undefined for an endpoint that is not a paged list. */
export function rowOfList({ method, input, returns }: Endpoint): z.ZodObject | undefined {
  const isPaged = method === 'GET' && input instanceof z.ZodObject && 'pageNo' in input.shape;
  const list = isPaged && returns instanceof z.ZodObject ? returns.shape.list : undefined;
  return list instanceof z.ZodArray && list.element instanceof z.ZodObject ? list.element : undefined;
}

/** Every list has an export, with its own filters, sorting and permission. */
export function exportOf(list: Endpoint): Endpoint {
  const { pageNo: _, pageSize: __, ...filters } = (list.input as z.ZodObject).shape;
  return endpoint({
    ...list,
    path: `${list.path}/export`,
    aliases: [],
    summary: `Every row of ${list.path}, as a streamed file`,
    input: z.object({ ...filters, format: z.enum(['csv', 'ndjson']).default('csv') }),
    returns: Nothing,
    heavy: true,
    download: Object.values(EXPORT_TYPES),
  });
}
