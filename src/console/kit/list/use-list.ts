import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import type * as z from 'zod';
import type { InputOf, OutputOf } from '../../../contract/kernel/endpoint';
import { DEFAULT_PAGE_SIZE } from '../../../contract/kernel/paging';
import { onSaved, useApi } from '../api/hooks';
import type { ListEndpoint, PageOf, RowOf } from '../api/list-endpoint';
import { inputShape } from '../input-shape';

/** Paging, sorting and filters as text, under the endpoint's own names. An undefined one is unset. */
export type Params = Record<string, string | undefined>;

export interface List<E extends ListEndpoint> {
  endpoint: E;
  query: UseQueryResult<OutputOf<E>, Error>;
  rows: RowOf<E>[];
  total: number;
  pageNo: number;
  pageSize: number;
  sortBy: string | undefined;
  sortOrder: string | undefined;
  /** The fields that the endpoint sorts by. */
  sortable: string[];
  filters: Params;
  /** Names whose values the endpoint would refuse, as in a hand-edited address. They are not sent. */
  ignored: string[];
  /** The whole query that is sent to the endpoint. */
  input: Record<string, unknown>;
  embedded: boolean;
  /** Ticked rows. Those of other pages are as they were last shown. */
  selected: RowOf<E>[];
  /** Sets this page's ticks. */
  select(ids: unknown[]): void;
  clearSelection(): void;
  /** Anything but a change of page goes back to the first page. A change of filter clears the ticks. */
  change(changes: Params): void;
}

interface Place {
  params: URLSearchParams;
  setParams(params: URLSearchParams): void;
  embedded: boolean;
}

const EMBEDDED_PAGE_SIZE = 10;
const PAGING = ['pageNo', 'pageSize', 'sortBy', 'sortOrder'];

function useListAt<E extends ListEndpoint>(place: Place, endpoint: E, fixed: object = {}): List<E> {
  const { params, setParams, embedded } = place;
  const shape = inputShape(endpoint);
  const given = [...params].filter(([name, value]) => Object.hasOwn(shape, name) && !(name in fixed) && value !== '');
  const accepted = given.filter(([name, value]) => shape[name]?.safeParse(value).success);
  const { pageNo: pageText, pageSize: sizeText, sortBy, sortOrder, ...filters }: Params = Object.fromEntries(accepted);

  const pageNo = Number(pageText ?? 1);
  const pageSize = Number(sizeText ?? (embedded ? EMBEDDED_PAGE_SIZE : DEFAULT_PAGE_SIZE));
  const input = { ...filters, sortBy, sortOrder, ...fixed, pageNo, pageSize };
  const query = useApi(endpoint, input as InputOf<E>, { keepPrevious: true, quiet: true });
  const { list: rows = [], total = 0 } = (query.data ?? {}) as Partial<PageOf<E>>;
  const [ticks, setTicks] = useState<{ row: RowOf<E>; view: string }[]>([]);
  const view = [pageNo, pageSize, sortBy, sortOrder].join();
  // A row that has gone from the page on which it was ticked, as after a deletion, loses its tick.
  const standing = ticks.flatMap((tick) => {
    const shown = rows.find(({ id }) => id === tick.row.id);
    if (query.isPlaceholderData || (!shown && tick.view !== view)) return tick;
    return shown ? { row: shown, view } : [];
  });

  // Rows of other pages are not fetched again, so after a save their ticks could stand for rows that are gone.
  const reachesOtherPages = standing.some((tick) => tick.view !== view);
  useEffect(() => (reachesOtherPages ? onSaved(() => setTicks([])) : undefined), [reachesOtherPages]);

  function select(ids: unknown[]): void {
    const elsewhere = standing.filter(({ row }) => !rows.some(({ id }) => id === row.id));
    setTicks([...elsewhere, ...rows.filter(({ id }) => ids.includes(id)).map((row) => ({ row, view }))]);
  }

  function change(changes: Params): void {
    // The section of the page that the list is in stays open.
    const tab = params.get('tab') ?? undefined;
    const next = Object.entries({ tab, ...Object.fromEntries(accepted), pageNo: undefined, ...changes } as Params);
    setParams(new URLSearchParams(next.filter((entry): entry is [string, string] => Boolean(entry[1]))));
    setTicks(Object.keys(changes).every((name) => PAGING.includes(name)) ? standing : []);
  }

  // Deleting the last rows, or an old link, can leave the list past its end.
  const lastPageNo = Math.max(1, Math.ceil(total / pageSize));
  const pastTheEnd = query.isSuccess && !query.isPlaceholderData && pageNo > lastPageNo;
  useEffect(() => {
    if (pastTheEnd) change({ pageNo: String(lastPageNo) });
  });

  return {
    endpoint,
    query,
    rows,
    total,
    pageNo,
    pageSize,
    sortBy,
    sortOrder,
    sortable: (shape.sortBy as z.ZodOptional<z.ZodEnum<Record<string, string>>> | undefined)?.unwrap().options ?? [],
    filters,
    ignored: given.filter((entry) => !accepted.includes(entry)).map(([name]) => name),
    input,
    embedded,
    selected: standing.map(({ row }) => row),
    select,
    clearSelection: () => setTicks([]),
    change,
  };
}

/** A page's own list. Its paging, sorting and filters live in the URL, so that it can be linked to and reloaded. */
export function useList<E extends ListEndpoint>(endpoint: E, fixed?: Partial<InputOf<E>>): List<E> {
  const [params, setParams] = useSearchParams();
  const place: Place = { params, setParams: (next) => setParams(next, { replace: true }), embedded: false };
  return useListAt(place, endpoint, fixed);
}

/** A shorter list inside another page, such as a pile's orders. It leaves the URL alone. */
export function useEmbeddedList<E extends ListEndpoint>(endpoint: E, fixed?: Partial<InputOf<E>>): List<E> {
  const [params, setParams] = useState(() => new URLSearchParams());
  return useListAt({ params, setParams, embedded: true }, endpoint, fixed);
}
