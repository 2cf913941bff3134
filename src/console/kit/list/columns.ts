import type { ComponentType, ReactNode } from 'react';
import type { SheetCell } from '../../../contract/kernel/csv';
import type { Language } from '../../../contract/kernel/text';
import type { RecordKind } from '../display/RecordLink';
import type { Labels } from '../display/StatusTag';
import type { Quantity } from '../format';
import type { ControlProps } from '../pickers/control';
import type { Sheet } from './sheet';

/** A filter under the endpoint's `name` for it. It is a text box unless it has one of the optional parts. */
export interface Filter {
  name: string;
  title: string;
  /** A choice among these. */
  labels?: Labels | undefined;
  /** A range of days, from `name` to this name. */
  untilName?: string;
  /** For a filter that only links set, such as an id: it has no control, and shows as a tag with these words. */
  linked?: string;
  /** Shown only while it is in use, or after "More filters". */
  rare?: boolean;
  /** A picker, such as `RegionPicker`. */
  Control?: ComponentType<Omit<ControlProps<string>, 'onChange'> & { onChange?(value: unknown): void }>;
}

interface ColumnBase<Row> {
  /** The heading, including the unit if there is one. */
  title: string;
  /** Neighbours in one group share a heading above their titles, on screen and in the export. */
  group?: string;
  /** Words for an enum or a boolean: used in the cell, the export and the filter. */
  labels?: Labels;
  /** Makes the cell a link to a record's page. */
  link?(row: Row): [to: RecordKind, id: number | null];
  /** The cell, where text is not enough. The export still takes the field. */
  render?(row: Row): ReactNode;
  /** What to export in place of the field, or false for nothing. */
  exported?: ((row: Row) => SheetCell) | false;
  /** The filter takes its name, title and labels from the column, unless it gives its own. */
  filter?: 'text' | 'select' | Partial<Filter>;
  /** Off until the user chooses it. */
  hidden?: boolean;
  /** Long text wraps at this many pixels. Without it, a cell stays on one line. */
  width?: number;
}

type FieldColumn<Row> = {
  [Name in keyof Row & string]: { field: Name; key?: never; format?(value: NonNullable<Row[Name]>): string };
}[keyof Row & string];

/** A column shows a field of the row, or has a `key` of its own and renders itself. It sorts if the endpoint can. */
export type Column<Row> = ColumnBase<Row> & (FieldColumn<Row> | { key: string; field?: never; format?: never });

export function keyOf<Row>(column: Column<Row>): string {
  return column.field ?? column.key ?? '';
}

export function fieldOf<Row>(column: Column<Row>, row: Row): unknown {
  return column.field === undefined ? undefined : row[column.field];
}

export function quantityOf<Row>({ format }: Column<Row>): Quantity | undefined {
  return format && 'perUnit' in format ? (format as unknown as Quantity) : undefined;
}

/** The field as words, or undefined when it is empty. */
export function textOf<Row>(column: Column<Row>, row: Row, language: Language): string | undefined {
  const value = fieldOf(column, row);
  if (value === null || value === undefined || value === '') return undefined;
  const format = column.format as ((value: unknown) => string) | undefined;
  return column.labels?.[String(value)]?.[language] ?? format?.(value) ?? [value].flat().join(', ');
}

export function sheetCellOf<Row>(column: Column<Row>, row: Row, language: Language): SheetCell {
  if (column.exported) return column.exported(row);
  const value = fieldOf(column, row);
  const unit = quantityOf(column);
  if (typeof value === 'number' && unit) return value / unit.perUnit;
  if (typeof value === 'number' && !column.format && !column.labels) return value;
  return textOf(column, row, language) ?? null;
}

export function filtersOf<Row>(columns: Column<Row>[]): Filter[] {
  return columns.flatMap((column) => {
    if (!column.filter) return [];
    const own = typeof column.filter === 'object' ? column.filter : {};
    return [{ name: keyOf(column), title: column.title, labels: column.labels, ...own }];
  });
}

/** Rows as they are exported under these columns. */
export function sheetOf<Row>(name: string, columns: Column<Row>[], rows: Row[], language: Language): Sheet {
  return {
    name,
    columns: columns.map((column) => ({ title: column.title, decimals: quantityOf(column)?.decimals })),
    rows: rows.map((row) => columns.map((column) => sheetCellOf(column, row, language))),
  };
}
