import { type Insertable, type Kysely, sql } from 'kysely';
import type { Text } from '../../contract/kernel/text';
import type { Editable } from '../platform/db/columns';
import type { Db, Row, Tables } from '../platform/db/database';
import { maskPhone } from '../platform/phones';
import type { Change } from './change';
import { maskAddress, withPhonesBack } from './masking';
import { found, Refusal } from './refusal';

type EditableTable = { [Name in keyof Tables]: Tables[Name] extends Editable ? Name : never }[keyof Tables];
export type Values<Table extends EditableTable> = Omit<Insertable<Tables[Table]>, keyof Editable>;

/** Kysely cannot type a query on a table that is only known to be one of several. */
type AnyRecords = Kysely<Record<string, Editable & Record<string, unknown>>>;
const loosely = (db: Db): AnyRecords => db as unknown as AnyRecords;

export async function findRecord<Table extends EditableTable>(
  db: Db,
  table: Table,
  id: number,
): Promise<Row<Table> | undefined> {
  const row = await loosely(db)
    .selectFrom(table as string)
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  return row as Row<Table> | undefined;
}

export function staleEdit(): Refusal {
  const text = {
    zh: '此记录已被他人修改，请加载最新内容后再保存',
    en: 'Someone else changed this record. Load their version, then save again',
  };
  return new Refusal(409, 'staleEdit', text, { stale: true });
}

/** The departments of a record's old and new state, if it is a pile or an owner or hangs from one. */
async function departmentsOf(
  tx: Db,
  table: string,
  states: (Record<string, unknown> | undefined)[],
): Promise<(number | null)[] | undefined> {
  const departmentIds: (number | null)[] = [];
  for (const row of states.filter((state) => state !== undefined)) {
    const [parentTable, parentId] = row.pileId ? (['piles', row.pileId] as const) : (['owners', row.ownerId] as const);
    if (table === 'piles' || table === 'owners') departmentIds.push(row.departmentId as number | null);
    else if (parentId) departmentIds.push((await findRecord(tx, parentTable, Number(parentId)))?.departmentId ?? null);
    else return undefined;
  }
  return departmentIds;
}

/** A form sends back the masked texts that it was given. The phones behind those masks stay as they are stored. */
export function withStoredPhones<Typed extends object>(typed: Typed, before: object | undefined): Typed {
  const entries = Object.entries(typed).map(([column, value]) => {
    const stored = before && Reflect.get(before, column);
    return [
      column,
      typeof value === 'string' && typeof stored === 'string' ? withPhonesBack(column, value, stored) : value,
    ];
  });
  return Object.fromEntries(entries);
}

/**
 * Creates a record, or updates `before` with the values that are not undefined, and logs what changed.
 * An edit made from an older version is refused, so that nobody overwrites what they have not seen.
 */
export async function saveRecord<Table extends EditableTable>(
  { tx, audit, atMs }: Change,
  table: Table,
  edit: { before: Row<Table> | undefined; version?: number | undefined; subject?: string },
  typed: Values<Table>,
): Promise<Row<Table>> {
  const before = edit.before as (Record<string, unknown> & { id: number; version: number }) | undefined;
  const [records, name] = [loosely(tx), table as string];
  const values = withStoredPhones(typed, before);
  const saved = before
    ? await records
        .updateTable(name)
        .set({ ...values, version: before.version + 1 })
        .where('id', '=', before.id)
        .where('version', '=', edit.version ?? before.version)
        .returningAll()
        .executeTakeFirst()
    : await records
        .insertInto(name)
        .values({ ...values, createdAtMs: atMs })
        .returningAll()
        .executeTakeFirst();
  if (!saved) throw staleEdit();

  const changes = Object.entries(values)
    .filter(([column, value]) => value !== undefined && value !== (before?.[column] ?? null))
    .map(([column, value]) => [
      column,
      { from: loggable(table, column, before?.[column]), to: loggable(table, column, value) },
    ]);
  audit({
    subject: edit.subject ?? `#${saved.id}`,
    detail: { created: !before, changes: Object.fromEntries(changes) },
    departmentIds: await departmentsOf(tx, name, [before, saved]),
  });
  return saved as Row<Table>;
}

/** The log cannot be edited or erased, so it never holds a secret or a person's identity. */
function loggable(table: string, column: string, value: unknown): unknown {
  if (typeof value !== 'string') return value ?? null;
  if (column === 'phone') return maskPhone(value);
  if (column === 'address') return maskAddress(value);
  // A webhook's address often carries its token.
  if (column === 'url') return URL.canParse(value) ? `${new URL(value).origin}/****` : '****';
  const isPersonal = table === 'owners' || ['vin', 'plate', 'email', 'displayName', 'certificateCode'].includes(column);
  return isPersonal || /(Hash|[sS]ecret)$/.test(column) ? '****' : value;
}

/**
 * The record that an edit names, or undefined when it creates one. A stale edit is refused before its fields are
 * judged, because they may be wrong only for being old, as the mask of a phone that has since changed is.
 */
export async function editedRecord<Found extends { version: number }>(
  { id, version }: { id?: number | undefined; version?: number | undefined },
  find: (id: number) => Promise<Found | undefined>,
): Promise<Found | undefined> {
  if (id === undefined) return undefined;
  const record = found(await find(id));
  if (version !== undefined && version !== record.version) throw staleEdit();
  return record;
}

/** Rows of another table that keep a record from being deleted. */
export interface Use {
  table: keyof Tables;
  column: string;
  /** What they are, in the plural: "orders". */
  what: Text;
}

/** Deletes a record, unless something uses it; the refusal then says what, and how many. */
export async function deleteRecord(
  { tx, audit }: Change,
  table: EditableTable,
  record: { id: number; name: string; subject?: string },
  uses: Use[] = [],
): Promise<void> {
  for (const use of uses) {
    const { count } = await loosely(tx)
      .selectFrom(use.table as string)
      .select(sql<number>`count(*)`.as('count'))
      .where(use.column, '=', record.id)
      .executeTakeFirstOrThrow();
    if (count === 0) continue;
    throw new Refusal(409, 'inUse', {
      zh: `“${record.name}”仍有关联的${use.what.zh}（${count}），不能删除`,
      en: `"${record.name}" cannot be deleted, because it still has ${use.what.en} (${count})`,
    });
  }
  const deleted = await loosely(tx)
    .deleteFrom(table as string)
    .where('id', '=', record.id)
    .returningAll()
    .execute();
  audit({ subject: record.subject ?? `#${record.id}`, departmentIds: await departmentsOf(tx, table, deleted) });
}
