import { sql } from 'kysely';
import { roleNameIn } from '../../../../contract/accounts/role-names';
import { mayCall } from '../../../../contract/kernel/access';
import type { View } from '../../../kernel/view';
import type { Row } from '../../../platform/db/database';

/** The column that people know each kind of record by. */
const NAMED_BY = {
  departments: 'name',
  clients: 'name',
  firms: 'name',
  electricians: 'name',
  roles: 'name',
  users: 'username',
  tariffs: 'name',
  piles: 'code',
  owners: 'name',
} as const;
type NamedTable = keyof typeof NAMED_BY;

const TABLE_OF_FIELD: Record<string, NamedTable> = {
  departmentId: 'departments',
  managingDepartmentId: 'departments',
  clientId: 'clients',
  firmId: 'firms',
  electricianId: 'electricians',
  roleId: 'roles',
  userId: 'users',
  assigneeId: 'users',
  tariffId: 'tariffs',
  toTariffId: 'tariffs',
  pileId: 'piles',
  ownerId: 'owners',
  formerOwnerId: 'owners',
  payerId: 'owners',
  guestId: 'owners',
};

function tableOf(field: string, action: string): NamedTable | undefined {
  if (field === 'parentId' && action.startsWith('/departmentManagement/')) return 'departments';
  return Object.hasOwn(TABLE_OF_FIELD, field) ? TABLE_OF_FIELD[field] : undefined;
}

export interface Names {
  /** The name behind a field's id. Undefined if the field holds no id. */
  ofValue(field: string, action: string, value: string): Promise<string | undefined>;
  ofSubject(line: Row<'systemLog'>): Promise<string | null>;
}

/**
 * The log keeps ids, so that it names no customer, and they are looked up as it is read. A record that is gone, or an
 * owner whom the reader may not see, shows as its number.
 */
export function namesFor({ db, actor, language }: View): Names {
  const known = new Map<string, Promise<string | undefined>>();
  async function lookUp(table: NamedTable, id: string): Promise<string | undefined> {
    if (!/^\d{1,9}$/.test(id) || (table === 'owners' && !mayCall(actor, 'read:owner'))) return undefined;
    // A firm's name is that of its department.
    const from =
      table === 'firms'
        ? sql`(select firms.id, name from firms join departments on departments.id = "departmentId") as firms`
        : sql.table(table);
    const query = sql<{
      name: string;
    }>`select ${sql.ref(NAMED_BY[table])} as name from ${from} where id = ${Number(id)}`;
    const name = (await query.execute(db)).rows[0]?.name;
    return name && table === 'roles' ? roleNameIn(language, name) : name;
  }
  function nameOf(table: NamedTable, id: string): Promise<string | undefined> {
    const name = known.get(table + id) ?? lookUp(table, id);
    known.set(table + id, name);
    return name;
  }
  return {
    async ofValue(field, action, value) {
      const table = tableOf(field, action);
      return table && ((await nameOf(table, value)) ?? `#${value}`);
    },
    ofSubject: async ({ action, subject }) =>
      (subject && action.startsWith('/owner/') && (await nameOf('owners', subject.slice(1)))) || null,
  };
}
