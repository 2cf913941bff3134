import type * as z from 'zod';
import { IMPORT_FIELDS, type ImportKind } from '../../../../contract/imports/import-fields';
import type { ImportOptions } from '../../../../contract/imports/imports';
import { PRICE_FIELDS, type PriceField } from '../../../../contract/imports/prices';
import { fieldFaults } from '../../../../contract/kernel/field-faults';
import type { Text } from '../../../../contract/kernel/text';
import { withoutIdNumbers } from '../../../kernel/masking';
import { Refusal } from '../../../kernel/refusal';
import { checkCell, isBlank } from '../sheets/cells';
import { unreadableCell } from '../sheets/refusals';

/** A row's mapped cells as they were typed, by field. */
export type TypedCells = Record<string, string>;

/** A fault in one cell, or a warning about it. `field` is empty when it concerns the whole row. */
export interface CellRemark {
  field: string;
  text: Text;
}

/** What the reader of one kind of row is given. */
export interface ReaderInput<Field extends string> {
  options: ImportOptions;
  zone: string;
  /** A field's header, with any unit from the row below it, and all its cells. */
  column(field: Field): { header: string; cells: string[] };
  /** Adds to the header under which a field's rejected cells are kept, unless that header says so already. */
  hint(field: Field, text: string, isSaidBy?: (header: string) => boolean): void;
  /** Tells the user something about the whole file. */
  note(text: Text): void;
}

/** One row's cells. A fault is recorded instead of thrown, so that a row's faults are all told at once. */
export interface RowCells<Field extends string> {
  /** All of the row, mapped or not. */
  whole: string[];
  /** Undefined when the cell is blank or at fault. */
  read<Value>(field: Field, reader: (cell: string) => Value): Value | undefined;
  /** The same, but a fault only leaves the cell out, and joins `remarks`. */
  tryReading: RowCells<Field>['read'];
  remarks: CellRemark[];
}

const REQUIRED: Text = { zh: '不能为空', en: 'Cannot be empty' };

export function cellsOf(
  row: { cells: string[] },
  typed: TypedCells,
  required: string[],
): RowCells<string> & { faults: CellRemark[] } {
  const [faults, remarks]: [CellRemark[], CellRemark[]] = [[], []];
  function readingInto(found: CellRemark[]): RowCells<string>['read'] {
    const fault = (field: string, text: Text): undefined => void found.push({ field, text });
    return (field, reader) => {
      const cell = typed[field] ?? '';
      if (isBlank(cell)) return required.includes(field) ? fault(field, REQUIRED) : undefined;
      try {
        checkCell(cell);
        return reader(cell);
      } catch (error) {
        if (error instanceof Refusal) return fault(field, error.text);
        throw error;
      }
    };
  }
  return { whole: row.cells, faults, remarks, read: readingInto(faults), tryReading: readingInto(remarks) };
}

/** Checks a cell's value with the schema that the API uses for it. */
export function validated<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw unreadableCell(Object.values(fieldFaults(parsed.error.issues, value))[0] ?? REQUIRED);
}

/** A rejection's text may be passed on to others, so it never quotes these cells. */
const PRIVATE_FIELDS = ['ownerName', 'phone', 'address', 'key', 'tag', 'vin', 'plate', 'description'];
const MAX_QUOTED_LENGTH = 40;

/** Puts a row's remarks into one sentence that names the row, each column and each cause. */
export function describeRemarks(
  { kind, headers }: { kind: ImportKind | 'prices'; headers: Record<string, string> },
  { row, typed }: { row: number; typed: TypedCells },
  remarks: CellRemark[],
): Text {
  const parts = remarks.map(({ field, text }): Text => {
    const title = (kind === 'prices' ? PRICE_FIELDS[field as PriceField] : IMPORT_FIELDS[kind][field])?.title;
    if (!title) return text;
    const cell = PRIVATE_FIELDS.includes(field) ? '' : withoutIdNumbers(typed[field] ?? '').slice(0, MAX_QUOTED_LENGTH);
    return {
      zh: `“${headers[field] || title.zh}”列${cell && `（${cell}）`}：${text.zh}`,
      en: `column "${headers[field] || title.en}"${cell && ` (${cell})`}: ${text.en}`,
    };
  });
  return {
    zh: `第 ${row} 行，${parts.map(({ zh }) => zh).join('；')}`,
    en: `Row ${row}, ${parts.map(({ en }) => en).join('; ')}`,
  };
}
