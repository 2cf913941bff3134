import type * as z from 'zod';
import type { Endpoint, InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { MAX_PAGE_SIZE } from '../../../contract/kernel/paging';
import { call } from './client';

export interface Identified {
  id: number | string;
}

/** A `getList`: it takes `pageNo` and `pageSize`, and returns `{ list, total }`. */
export type ListEndpoint = Endpoint<z.ZodType, z.ZodType<{ list: Identified[]; total: number }>>;

export type RowOf<E extends ListEndpoint> = OutputOf<E>['list'][number];

export interface PageOf<E extends ListEndpoint> {
  list: RowOf<E>[];
  total: number;
}

/** Fetches one row afresh, for a form's `reload` where the record has no `getDetail`. */
export async function findRow<E extends ListEndpoint>(
  endpoint: E,
  filters: InputOf<E>,
  id: number,
): Promise<RowOf<E> | undefined> {
  const input = { ...(filters as object), pageSize: MAX_PAGE_SIZE } as InputOf<E>;
  const { list }: PageOf<E> = await call(endpoint, input, { quiet: true });
  return list.find((row) => row.id === id);
}
