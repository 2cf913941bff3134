import * as z from 'zod';
import { DAY_MS } from '../../../../calendar/business-time';
import type { OrderField } from '../../../../contract/imports/import-fields';
import { text } from '../../../../contract/kernel/fields';
import { CardTag } from '../../../../contract/kernel/formats';
import { isBlank, readCode } from '../sheets/cells';
import { dateReader, instantOf } from '../sheets/dates';
import type { Mapping } from '../sheets/headers';
import { ENERGY } from '../sheets/numbers';
import { unreadableCell } from '../sheets/refusals';
import type { Table } from '../sheets/table';
import { canonicalZone, dateColumns, quantityColumn, zoneIn } from './columns';
import { readPileCode } from './piles';
import { type ReaderInput, type RowCells, validated } from './row';

/** One row of an order file. */
export interface OrderRow {
  code: string;
  sourceId?: string | undefined;
  startMs: number;
  endMs: number | null;
  energyWh: number;
  connector?: number | undefined;
  tag?: string | undefined;
  /** How many earlier rows have the same pile, times and energy, but differ in another cell. */
  duplicateIndex: number;
}

const SourceId = text(100);
const EnergyKwh = z.number().max(10_000);

/** An id must read the same however its file was saved, even by a spreadsheet that wrote 1001 as 1.001. */
function readSourceId(cell: string): string {
  return validated(SourceId, readCode(/^\d{1,3}(\.\d{3})+$/.test(cell) ? cell.replaceAll('.', '') : cell));
}

function readConnector(cell: string): number {
  const typed = cell.normalize('NFKC').toUpperCase();
  const [, digits, letter] = /^[#枪]? ?(?:(\d\d?)(?:\.0+)?|([A-D])) ?号?枪?$/.exec(typed) ?? [];
  if (letter) return 'ABCD'.indexOf(letter) + 1;
  // Some platforms call a pile's only connector 0.
  if (digits) return Math.max(1, Number(digits));
  throw unreadableCell({ zh: '须为枪的序号，如 1', en: "Must be a connector's number, such as 1" });
}

function readOrSkip<Value>(reader: (cell: string) => Value, cell: string): Value | undefined {
  try {
    return reader(cell);
  } catch {
    return undefined;
  }
}

/** Numbers the distinct rows that tell of one charge, from 0. Most charges have one row, which needs no map of its own. */
function duplicateCounter(): (charge: string, cells: string[]) => number {
  const firstRows = new Map<string, string[]>();
  const laterRows = new Map<string, Map<string, number>>();
  return (charge, cells) => {
    const first = firstRows.get(charge);
    if (!first) {
      firstRows.set(charge, cells);
      return 0;
    }
    const alike = laterRows.get(charge) ?? new Map([[first.join(), 0]]);
    const index = alike.get(cells.join()) ?? alike.size;
    laterRows.set(charge, alike.set(cells.join(), index));
    return index;
  };
}

/** The zone of a column's times: the chosen one, or else the one that a header names, or else business time. */
function zoneOf({ column, options, zone, hint, note }: ReaderInput<OrderField>, field: OrderField): string {
  const [own, start, end] = ([field, 'startedAt', 'endedAt'] as const).map((each) => zoneIn(column(each).header));
  const stated = own ?? start ?? end;
  const used = options.timeZone || stated;
  if (used) hint(field, canonicalZone(used), (header) => zoneIn(header) === used);
  if (stated && !options.timeZone && field === 'startedAt') {
    note({
      zh: `表头“${column(start ? field : 'endedAt').header}”注明了时区，时间已按它换算为业务时间`,
      en: `The header "${column(start ? field : 'endedAt').header}" names a time zone, so times are converted from it to business time`,
    });
  }
  return used || zone;
}

export function orderReader(input: ReaderInput<OrderField>): (cells: RowCells<OrderField>) => OrderRow {
  const { column } = input;
  const readEnergyWh = quantityColumn(input, 'energyKwh', ENERGY);
  const readDate = dateColumns(input, ['startedAt', 'endedAt']);
  const latestMs = Date.now() + DAY_MS;
  const duplicateIndexOf = duplicateCounter();

  function timeReader(field: OrderField): (cell: string) => number {
    const zone = zoneOf(input, field);
    // Some programs write midnight as a bare day, so accept one if other cells of the column have times.
    const sample = column(field).cells.slice(0, 1000);
    const hasTimes = sample.some((cell) => readOrSkip(readDate, cell)?.timeMs !== undefined);
    return (cell) => {
      const date = readDate(cell);
      if (date.timeMs === undefined && !hasTimes) {
        throw unreadableCell({
          zh: '只有日期，没有时刻，无法按时段计价：请写成 2026-03-18 19:30 这样',
          en: 'Has a day but no time, so it cannot be priced: write it like 2026-03-18 19:30',
        });
      }
      const atMs = instantOf(date, zone);
      if (atMs > latestMs) throw unreadableCell({ zh: '是将来的时间', en: 'Is in the future' });
      return atMs;
    };
  }
  const [readStart, readEnd] = [timeReader('startedAt'), timeReader('endedAt')];

  return ({ read, whole }) => {
    const order = {
      code: read('code', readPileCode) ?? '',
      sourceId: read('sourceId', readSourceId),
      startMs: read('startedAt', readStart) ?? 0,
      endMs: read('endedAt', readEnd) ?? null,
      energyWh: read('energyKwh', (cell) => Math.round(validated(EnergyKwh, readEnergyWh(cell) / 1000) * 1000)) ?? 0,
      connector: read('connector', readConnector),
      tag: read('tag', (cell) => validated(CardTag, readCode(cell))),
    };
    const content = [order.code.toLowerCase(), order.startMs, order.endMs, order.energyWh].join();
    return { ...order, duplicateIndex: duplicateIndexOf(content, whole) };
  };
}

const hasTime = (cell: string): boolean => readOrSkip(dateReader([], 'dmy'), cell) !== undefined && /\d:\d/.test(cell);

/** For a field: a word that other platforms' headers use for it, and a test of its cells. */
const HEADER_CLUES: [OrderField, RegExp, (cell: string) => boolean][] = [
  ['startedAt', /start|begin|开始|起始/i, hasTime],
  ['endedAt', /(?<![a-z])[eE]nd|End|END|[sS]top|STOP|[fF]inish|结束|停止/, hasTime],
  ['energyKwh', /k ?w ?h|energy|电量/i, (cell) => /^\d/.test(cell)],
];

/** Finds a field by a word in its header and the look of its cells, where exactly one column has both. */
export function guessOrderColumns({ headers, rows }: Table): Mapping {
  const sample = rows.slice(0, 100);
  const guesses = HEADER_CLUES.flatMap(([field, word, looksRight]) => {
    const fitting = [...headers.keys()].filter((at) => {
      const cells = sample.map((row) => row.cells[at] ?? '').filter((cell) => !isBlank(cell));
      return word.test(headers[at] ?? '') && cells.filter(looksRight).length > cells.length / 2;
    });
    return fitting.length === 1 ? [[field, fitting[0]]] : [];
  });
  return Object.fromEntries(guesses);
}
