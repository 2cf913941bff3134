import type { ImportOptions, MadeKey } from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import type { Account } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import type { Db, Row } from '../../platform/db/database';
import type { Line, ReadFile } from './reading/file';
import { CellFault, type CellRemark, explain } from './reading/row';

/** What holds for all the rows of one import. */
export interface Setting {
  actor: Account;
  zone: string;
  options: ImportOptions;
  tariffs: Pick<Row<'tariffs'>, 'id' | 'name' | 'isDefault'>[];
  departments: Pick<Row<'departments'>, 'id' | 'name' | 'parentId'>[];
}

export async function settingOf(db: Db, given: Pick<Setting, 'actor' | 'zone' | 'options'>): Promise<Setting> {
  return {
    ...given,
    tariffs: await db.selectFrom('tariffs').select(['id', 'name', 'isDefault']).execute(),
    departments: await db.selectFrom('departments').select(['id', 'name', 'parentId']).execute(),
  };
}

/** What came of storing one row. */
export interface Stored {
  key?: MadeKey | undefined;
  changedPileId?: number;
  pileAdded?: boolean;
  inReview?: boolean;
}

/** What a row would do, worked out by reading alone. So the preview and the import cannot disagree. */
export interface Plan {
  outcome: 'added' | 'updated' | 'unchanged';
  notes?: CellRemark[];
  store?(change: Change): Promise<Stored>;
}

/** How one kind of row is imported. `plan` throws a `CellFault` to reject its row. */
export interface RowImporter<Values> {
  plan(db: Db, setting: Setting, values: Values): Promise<Plan>;
  /** The values in words, by field. */
  show(values: Values, zone: string): Record<string, string | number | undefined>;
}

export interface Verdict extends Pick<Plan, 'store'> {
  outcome: Plan['outcome'] | 'rejected';
  reason: Text | undefined;
}

export async function judge(
  db: Db,
  setting: Setting,
  file: ReadFile,
  importer: RowImporter<unknown>,
  line: Line,
): Promise<Verdict> {
  if (line.faults) return { outcome: 'rejected', reason: explain(file, line, line.faults) };
  try {
    const { notes, ...plan } = await importer.plan(db, setting, line.values);
    return { ...plan, reason: notes?.length ? explain(file, line, notes) : undefined };
  } catch (error) {
    if (error instanceof CellFault) return { outcome: 'rejected', reason: explain(file, line, [error]) };
    throw error;
  }
}
