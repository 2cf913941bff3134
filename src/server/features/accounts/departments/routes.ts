import {
  type Department,
  deleteDepartments,
  editDepartment,
  listDepartmentChoices,
  listDepartments,
} from '../../../../contract/accounts/departments';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { inScope } from '../../../kernel/actor';
import { isoOf, pageFrom } from '../../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord, type Use } from '../../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../../kernel/refusal';
import { countOf, sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { subtreeOf } from '../rights';

const MAX_DEPARTMENTS = 2000;
const MAX_DEPTH = 20;

const USES: Use[] = [
  { table: 'departments', column: 'parentId', what: { zh: '下级部门', en: 'departments below it' } },
  { table: 'users', column: 'departmentId', what: { zh: '用户', en: 'users' } },
  { table: 'apiKeys', column: 'departmentId', what: { zh: 'API 密钥', en: 'API keys' } },
  { table: 'workOrders', column: 'departmentId', what: { zh: '工单', en: 'work orders' } },
  { table: 'piles', column: 'departmentId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'owners', column: 'departmentId', what: { zh: '车主', en: 'owners' } },
];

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

/** Run after a save, which it undoes by throwing. */
async function checkSize(tx: Db): Promise<void> {
  const all = await tx.selectFrom('departments').select(['id', 'parentId']).execute();
  const parents = new Map(all.map(({ id, parentId }) => [id, parentId]));
  const depthOf = (id: number | null, depth = 0): number =>
    id === null || depth > MAX_DEPTH ? depth : depthOf(parents.get(id) ?? null, depth + 1);
  if (all.length <= MAX_DEPARTMENTS && all.every(({ id }) => depthOf(id) <= MAX_DEPTH)) return;
  throw new Refusal(400, 'limitReached', {
    zh: `最多 ${MAX_DEPARTMENTS} 个部门、${MAX_DEPTH} 个层级`,
    en: `There can be at most ${MAX_DEPARTMENTS} departments, on ${MAX_DEPTH} levels`,
  });
}

async function checkPlace(tx: Db, id: number | undefined, name: string, parentId: number | null): Promise<void> {
  if (parentId !== null) referred('parentId', await findRecord(tx, 'departments', parentId));
  if (id && parentId !== null && (await subtreeOf(tx, id)).includes(parentId)) {
    throw fieldRefusal('parentId', 'departmentCycle', {
      zh: '不能把部门移到它自己或它的下级之下',
      en: 'A department cannot go under itself, or under one below it',
    });
  }
  const namesakes = await tx.selectFrom('departments').selectAll().where(sameText('name', name)).execute();
  if (namesakes.some((other) => other.id !== id && other.parentId === parentId)) {
    throw fieldRefusal(
      'name',
      'nameTaken',
      { zh: '同一上级下已有此部门', en: 'Its parent already has a department of this name' },
      409,
    );
  }
}

export const departmentRoutes: Route[] = [
  handlerRoute(listDepartments, async ({ db }, { input }) => {
    const trees = matching(await departmentTrees(db), input.name?.toLowerCase() ?? '');
    return pageFrom(input.flat ? flatten(trees) : trees, input);
  }),

  handlerRoute(listDepartmentChoices, async ({ db }, { actor }) => {
    const visible = db.selectFrom('departments').selectAll().where(inScope(actor, 'id'));
    const rows = await visible.orderBy('position').orderBy('id').execute();
    const ids = new Set<number | null>(rows.map(({ id }) => id));
    const list = rows.map((row) => (ids.has(row.parentId) ? row : { ...row, parentId: null }));
    return { list, total: list.length };
  }),

  handlerRoute(editDepartment, (_app, { input, change }) =>
    change(async (edit) => {
      const { id, version, name, order: position } = input;
      const before = await editedRecord({ id, version }, (editedId) => findRecord(edit.tx, 'departments', editedId));
      const parentId = input.parentId === undefined ? (before?.parentId ?? null) : input.parentId;
      await checkPlace(edit.tx, id, name, parentId);
      const saved = await saveRecord(
        edit,
        'departments',
        { before, version, subject: name },
        { name, parentId, position },
      );
      await checkSize(edit.tx);
      return saved;
    }),
  ),

  handlerRoute(deleteDepartments, (_app, { input, change }) =>
    change(async (edit) => {
      // The deepest first, so that a parent can go together with its children.
      const chosen = [];
      for (const id of new Set(input.ids)) {
        const department = found(await findRecord(edit.tx, 'departments', id));
        chosen.push({ ...department, size: (await subtreeOf(edit.tx, id)).length });
      }
      for (const { id, name } of chosen.sort((a, b) => a.size - b.size)) {
        await deleteRecord(edit, 'departments', { id, name, subject: name }, USES);
      }
      return null;
    }),
  ),
];
