import { type Expression, type SelectQueryBuilder, sql } from 'kysely';
import { type Snapshot, snapshotPage } from '../platform/db/snapshot';

interface ListInput<Field> {
  pageNo: number;
  pageSize: number;
  sortBy?: Field | undefined;
  sortOrder?: 'asc' | 'desc' | undefined;
  /** Set by an export, which reads every page. */
  snapshot?: Snapshot;
}

export interface Page<Item> {
  list: Item[];
  total: number;
}

/** The columns behind a list's sortable fields. */
type Sorting<Field extends string> = Record<Field, string | Expression<unknown>>;

interface ListSpec<Field extends string, Row, Shown> {
  sorting?: Sorting<Field>;
  /** Columns, descending, that order the list by default and break ties. The last must be unique. */
  newestFirst: (string | Expression<unknown>)[];
  show(row: Row): Shown | Promise<Shown>;
  /** How many rows there are, where that is known without counting them. */
  total?: number;
}

/** Counts a query's rows and fetches one page of them. */
export async function paginate<Tables, From extends keyof Tables, Row, Shown, Field extends string = never>(
  query: SelectQueryBuilder<Tables, From, Row>,
  { pageNo, pageSize, sortBy, sortOrder = 'asc', snapshot }: ListInput<Field>,
  { sorting, newestFirst, show, total: knownTotal }: ListSpec<NoInfer<Field>, Row, Shown>,
): Promise<Page<Shown>> {
  const term = (column: string | Expression<unknown>): Expression<unknown> =>
    typeof column === 'string' ? sql.ref(column) : column;
  const chosen = sortBy && sorting?.[sortBy];
  // The two stores disagree on where nulls go unless they are told.
  const sorted = chosen ? query.orderBy(term(chosen), (by) => by[sortOrder]().nullsLast()) : query;
  const ordered = newestFirst.reduce<typeof query>((so, column) => so.orderBy(term(column), 'desc'), sorted);
  if (snapshot) {
    const { rows, total } = await snapshotPage(snapshot, ordered, term(newestFirst.at(-1) ?? 'id'), {
      pageNo,
      pageSize,
    });
    return { list: await Promise.all(rows.map((row) => show(row))), total };
  }
  const offset = (pageNo - 1) * pageSize;
  const isPastTheEnd = knownTotal !== undefined && offset >= knownTotal;
  const rows = isPastTheEnd ? [] : await ordered.limit(pageSize).offset(offset).execute();
  const list = await Promise.all(rows.map((row) => show(row as Row)));
  if (knownTotal !== undefined) return { list, total: knownTotal };
  // A first page that is not full is all there is.
  if (pageNo === 1 && rows.length < pageSize) return { list, total: rows.length };

  const counted = await query.clearSelect().select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
  return { list, total: (counted as { total: number }).total };
}

/** One page of a list that is already in memory. */
export function pageFrom<Item>(all: Item[], { pageNo, pageSize }: ListInput<string>): Page<Item> {
  return { list: all.slice((pageNo - 1) * pageSize, pageNo * pageSize), total: all.length };
}

export function isoOf(atMs: number): string;
export function isoOf(atMs: number | null): string | null;
export function isoOf(atMs: number | null): string | null {
  return atMs === null ? null : new Date(atMs).toISOString();
}
