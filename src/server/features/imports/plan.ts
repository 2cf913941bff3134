import type { ImportOptions, MadeKey } from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { mayRead } from '../../kernel/visibility';
import type { Db, Row } from '../../platform/db/database';
import type { NamedFirm } from '../firms/queries';
import { visibleFirms } from '../firms/queries';
import type { ParsedFile, ParsedRow } from './reading/file';
import { type CellRemark, describeRemarks } from './reading/row';

/** What holds for all the rows of one import. */
export interface ImportContext {
  actor: Actor;
  zone: string;
  options: ImportOptions;
  tariffs: Pick<Row<'tariffs'>, 'id' | 'name'>[];
  departments: Pick<Row<'departments'>, 'id' | 'name' | 'parentId'>[];
  /** Those that the actor sees. */
  clients: Pick<Row<'clients'>, 'id' | 'name'>[];
  firms: Pick<NamedFirm, 'id' | 'name'>[];
}

export async function loadImportContext(
  db: Db,
  given: Pick<ImportContext, 'actor' | 'zone' | 'options'>,
): Promise<ImportContext> {
  return {
    ...given,
    tariffs: await db.selectFrom('tariffs').select(['id', 'name']).execute(),
    departments: await db.selectFrom('departments').select(['id', 'name', 'parentId']).execute(),
    clients: await db.selectFrom('clients').select(['id', 'name']).where(mayRead.clients(given.actor)).execute(),
    firms: await visibleFirms(db, given.actor).execute(),
  };
}

/** What came of storing one row. */
export interface StoredRow {
  key?: MadeKey | undefined;
  pileAdded?: boolean;
}

/** What importing a row would do. Planning writes nothing, so the preview uses the same plan as the import. */
export interface Plan {
  outcome: 'added' | 'updated' | 'unchanged';
  notes?: CellRemark[];
  store?: ((change: Change) => Promise<StoredRow>) | undefined;
}

/** Plans the rows of one slice, in the file's order. To reject a row, `plan` throws a refusal that names its field. */
export interface Planner<Values> {
  plan(values: Values, row: number): Promise<Plan>;
  /** Stores at once what the plans did not store themselves. Returns how many more of the added orders are in review. */
  store?(change: Change): Promise<{ inReview: number }>;
  /** Lets later slices know of these rows. It is called after the commit, because a slice's work may run twice. */
  remember(): void;
}

/** Gives the planner for each slice of one file. */
export type PlannerSource<Values> = (db: Db, rows: Values[]) => Promise<Planner<Values>>;

/** A kind of row that is read from the store, and written, a slice at a time. */
export interface SliceImporter<Values> {
  begin(context: ImportContext): PlannerSource<Values>;
  /** The values as the preview shows them, by field. */
  show(values: Values, zone: string): Record<string, string | number | undefined>;
}

/** A kind of row that is planned and stored one at a time. */
export interface RowImporter<Values> extends Pick<SliceImporter<Values>, 'show'> {
  plan(db: Db, context: ImportContext, values: Values): Promise<Plan>;
  /** The fields of which a file may hold each value once, in any letter case. A rejected row does not count. */
  unique: string[];
}

export type Importer<Values> = RowImporter<Values> | SliceImporter<Values>;

/** Begins one import, or its preview. */
export function beginPlanning<Values>(importer: Importer<Values>, context: ImportContext): PlannerSource<Values> {
  if ('begin' in importer) return importer.begin(context);
  const { unique } = importer;
  const committedRows = new Map<string, number>();
  return async (db) => {
    const acceptedRows = new Map<string, number>();
    return {
      async plan(values, row) {
        const keys = unique.flatMap((field) => {
          const value = Reflect.get(values as object, field);
          return value ? { field, key: `${field} ${String(value).toLowerCase()}` } : [];
        });
        for (const { field, key } of keys) {
          const first = acceptedRows.get(key) ?? committedRows.get(key);
          if (first) throw fieldRefusal(field, 'codeTaken', { zh: `与第 ${first} 行重复`, en: `Repeats row ${first}` });
        }
        const plan = await importer.plan(db, context, values);
        for (const { key } of keys) acceptedRows.set(key, row);
        return plan;
      },
      remember() {
        for (const [key, row] of acceptedRows) committedRows.set(key, row);
      },
    };
  };
}

/** The values of those rows that could be read. */
export function valuesOf(rows: ParsedRow[]): unknown[] {
  return rows.filter(({ faults }) => !faults).map(({ values }) => values);
}

/** A plan, or a rejection, with its notes or faults put into one sentence. */
export interface RowPlan extends Pick<Plan, 'store'> {
  outcome: Plan['outcome'] | 'rejected';
  reason: Text | undefined;
}

export async function planRow(file: ParsedFile, planner: Planner<unknown>, parsed: ParsedRow): Promise<RowPlan> {
  if (parsed.faults) return { outcome: 'rejected', reason: describeRemarks(file, parsed, parsed.faults) };
  try {
    const { notes, ...plan } = await planner.plan(parsed.values, parsed.row);
    return { ...plan, reason: notes?.length ? describeRemarks(file, parsed, notes) : undefined };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = Object.entries(error.extra.fields ?? { '': error.text }).map(([field, text]) => ({ field, text }));
    return { outcome: 'rejected', reason: describeRemarks(file, parsed, faults) };
  }
}
