import { Readable } from 'node:stream';
import { setTimeout as rest } from 'node:timers/promises';
import * as z from 'zod';
import { dayOf } from '../../calendar/business-time';
import { sheetTime } from '../../calendar/sheet-time';
import { CSV_START, csvLine, type SheetCell } from '../../contract/kernel/csv';
import { topicOf } from '../../contract/kernel/endpoint';
import { EXPORT_TYPES, type ExportFormat, exportOf, MAX_EXPORT_ROWS, rowOfList } from '../../contract/kernel/exports';
import type { App } from '../kernel/app';
import type { Page } from '../kernel/lists';
import { masked } from '../kernel/masking';
import { Refusal } from '../kernel/refusal';
import { validate } from '../kernel/validate';
import type { Snapshot } from '../platform/db/snapshot';
import { Download } from './download';
import type { Route } from './route';

type Fields = Record<string, unknown>;
/** Few enough that a pile's message never waits long behind one page. */
const PAGE_SIZE = 100;
/** After a page, the piles get this many times as long as it took. */
const REST_FACTOR = 3;
const MAX_REST_MS = 100;

/** Runs one page's work when it is its turn. */
type Paced = <Result>(app: Pick<App, 'connectedPiles'>, work: () => Promise<Result>) => Promise<Result>;

/** All of a node's exports share one pace, so that four cost the piles no more than one. */
function pacing(): Paced {
  let nextAtMs = 0;
  let lastTookMs = 0;
  return async (app, work) => {
    const restMs = app.connectedPiles() ? Math.min(lastTookMs * REST_FACTOR, MAX_REST_MS) : 0;
    nextAtMs = Math.max(nextAtMs, performance.now()) + restMs;
    await rest(Math.max(1, nextAtMs - performance.now()));
    const beganMs = performance.now();
    const result = await work();
    lastTookMs = performance.now() - beganMs;
    return result;
  };
}

function isInstant(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) return isInstant(schema.unwrap());
  return z.globalRegistry.get(schema)?.format === 'date-time';
}

function cellOf(value: unknown): SheetCell {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.join('; ');
  return JSON.stringify(value);
}

/** A file's opening, and how it writes a row. CSV has times in business time, so that a spreadsheet reads them. */
function writerOf(format: ExportFormat, { shape }: z.ZodObject, zone: string): [string, (row: Fields) => string] {
  if (format === 'ndjson') return ['', (row) => `${JSON.stringify(row)}\n`];
  const columns = Object.entries(shape).map(([name, schema]) => ({ name, isTime: isInstant(schema) }));
  const cell = (value: unknown, isTime: boolean): SheetCell =>
    isTime && typeof value === 'string' ? sheetTime(Date.parse(value), zone) : cellOf(value);
  return [
    CSV_START + csvLine(Object.keys(shape)),
    (row) => csvLine(columns.map(({ name, isTime }) => cell(row[name], isTime))),
  ];
}

/** It asks the list's own handler for each page, so filters, scope and masking cannot differ from the list's. */
function exportRoute(list: Route, row: z.ZodObject, paced: Paced): Route {
  const endpoint = exportOf(list.endpoint);
  return {
    endpoint,
    async handle(call) {
      const { app } = call;
      const { format } = call.input as { format: ExportFormat };
      const given = Object.entries(call.request.query as Fields).filter(([, value]) => value !== '');
      const filters = validate(list.endpoint.input as z.ZodObject, Object.fromEntries(given));
      const snapshot: Snapshot = { db: call.view.db };
      const pageAt = (pageNo: number): Promise<Page<unknown>> =>
        list.handle({ ...call, input: { ...filters, pageNo, pageSize: PAGE_SIZE, snapshot } }) as Promise<
          Page<unknown>
        >;

      const first = await pageAt(1);
      if (first.total > MAX_EXPORT_ROWS) {
        const most = MAX_EXPORT_ROWS.toLocaleString('en');
        throw new Refusal(400, 'limitReached', {
          zh: `一次最多导出 ${most} 条，请先缩小筛选范围`,
          en: `An export holds at most ${most} rows. Narrow the filters first`,
        });
      }
      const used = given.map(([name]) => name).filter((name) => name in filters);
      // Typed filters may be a name or a phone, so the log has only which filters were used.
      const detail = { rows: first.total, filters: used };
      await app.change(call.actor, async ({ audit }) => audit({ detail }), { isStep: true });

      const [opening, write] = writerOf(format, row, app.zone);
      async function* text(): AsyncGenerator<string> {
        yield opening;
        for (let pageNo = 1; (pageNo - 1) * PAGE_SIZE < first.total; pageNo++) {
          yield await paced(app, async () => {
            const page = pageNo === 1 ? first : await pageAt(pageNo);
            // Parsing drops whatever the contract does not name, as it does for the list.
            return page.list.map((each) => write(masked(row.parse(each), list.endpoint.unmasked))).join('');
          });
        }
      }
      const name = `${topicOf(endpoint)}-${dayOf(Date.now(), app.zone)}.${format}`;
      const body = Readable.from(text(), { objectMode: false });
      return new Download({ name, type: `${EXPORT_TYPES[format]}; charset=utf-8`, body });
    },
  };
}

/** The routes, and an export for each that is a list. */
export function withExports(routes: Route[]): Route[] {
  const paced = pacing();
  return routes.flatMap((route) => {
    const row = rowOfList(route.endpoint);
    return row && route.endpoint.access !== 'public' ? [route, exportRoute(route, row, paced)] : [route];
  });
}
