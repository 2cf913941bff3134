import type * as api from '../../../../contract/accounts/departments';
import type { Department } from '../../../../contract/accounts/departments';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import type { Page } from '../../../kernel/lists';
import { isoOf, pageFrom } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { countOf } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';

function visibleDepartments(db: Db, actor: Actor) {
  return db.selectFrom('departments').where(mayRead.departments(actor));
}

async function departmentTrees(db: Db): Promise<Department[]> {
  const rows = await db
    .selectFrom('departments')
    .selectAll()
    .select(countOf('users', 'departmentId', 'departments.id').as('userCount'))
    .orderBy('position')
    .orderBy('id')
    .execute();
  const piles = await db
    .selectFrom('piles')
    .select(({ fn }) => ['departmentId', fn.countAll<number>().as('count')])
    .groupBy('departmentId')
    .execute();
  const pileCounts = new Map(piles.map(({ departmentId, count }) => [departmentId, count]));

  function below(parent: Row<'departments'> | undefined): Department[] {
    return rows
      .filter(({ parentId }) => parentId === (parent?.id ?? null))
      .map((row) => {
        const children = below(row);
        return {
          ...row,
          parentName: parent?.name ?? null,
          order: row.position,
          pileCount: pileCounts.get(row.id) ?? 0,
          createTime: isoOf(row.createdAtMs),
          children: children.length ? children : undefined,
        };
      });
  }
  return below(undefined);
}

/** The departments whose name holds `name`, with all above and below them. */
function matching(trees: Department[], name: string): Department[] {
  return trees.flatMap((department) => {
    if (department.name.toLowerCase().includes(name)) return [department];
    const children = matching(department.children ?? [], name);
    return children.length ? [{ ...department, children }] : [];
  });
}

function flatten(trees: Department[] = []): Department[] {
  return trees.flatMap(({ children, ...department }) => [department, ...flatten(children)]);
}

export async function listDepartments(
  { db }: View,
  input: Given<typeof api.listDepartments>,
): Promise<Page<Department>> {
  const trees = matching(await departmentTrees(db), input.name?.toLowerCase() ?? '');
  return pageFrom(input.flat ? flatten(trees) : trees, input);
}

/** The departments that the actor may see. One whose parent is out of their sight comes as a root. */
export async function listDepartmentChoices({ db, actor }: View): Promise<OutputOf<typeof api.listDepartmentChoices>> {
  const rows = await visibleDepartments(db, actor).selectAll().orderBy('position').orderBy('id').execute();
  const ids = new Set<number | null>(rows.map(({ id }) => id));
  const list = rows.map((row) => (ids.has(row.parentId) ? row : { ...row, parentId: null }));
  return { list, total: list.length };
}
