import type { ImportOptions, MadeKey } from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import type { ParsedFile, ParsedRow } from './reading/file';
import { type CellRemark, describeRemarks } from './reading/row';

/** What holds for all the rows of one import. */
export interface ImportContext {
  actor: Actor;
  zone: string;
  options: ImportOptions;
  tariffs: Pick<Row<'tariffs'>, 'id' | 'name'>[];
  departments: Pick<Row<'departments'>, 'id' | 'name' | 'parentId'>[];
}

export async function loadImportContext(
  db: Db,
  given: Pick<ImportContext, 'actor' | 'zone' | 'options'>,
): Promise<ImportContext> {
  return {
    ...given,
    tariffs: await db.selectFrom('tariffs').select(['id', 'name']).execute(),
    departments: await db.selectFrom('departments').select(['id', 'name', 'parentId']).execute(),
  };
}

/** What came of storing one row. */
export interface StoredRow {
  key?: MadeKey | undefined;

  pileAdded?: boolean;
  inReview?: boolean;
}

/** What importing a row would do. Planning writes nothing, so the preview uses the same plan as the import. */
export interface Plan {
  outcome: 'added' | 'updated' | 'unchanged';
  notes?: CellRemark[];
  store?(change: Change): Promise<StoredRow>;
}

/** How one kind of row is imported. To reject a row, `plan` throws a refusal that names the field at fault. */
export interface RowImporter<Values> {
  plan(db: Db, context: ImportContext, values: Values): Promise<Plan>;
  /** The values as the preview shows them, by field. */
  show(values: Values, zone: string): Record<string, string | number | undefined>;
}

/** A plan, or a rejection, with its notes or faults put into one sentence. */
export interface RowPlan extends Pick<Plan, 'store'> {
  outcome: Plan['outcome'] | 'rejected';
  reason: Text | undefined;
}

export async function planRow(
  db: Db,
  context: ImportContext,
  file: ParsedFile,
  importer: RowImporter<unknown>,
  parsed: ParsedRow,
): Promise<RowPlan> {
  if (parsed.faults) return { outcome: 'rejected', reason: describeRemarks(file, parsed, parsed.faults) };
  try {
    const { notes, ...plan } = await importer.plan(db, context, parsed.values);
    return { ...plan, reason: notes?.length ? describeRemarks(file, parsed, notes) : undefined };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = Object.entries(error.extra.fields ?? { '': error.text }).map(([field, text]) => ({ field, text }));
    return { outcome: 'rejected', reason: describeRemarks(file, parsed, faults) };
  }
}
