import type * as api from '../../../../contract/accounts/departments';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Change } from '../../../kernel/change';
import type { Use } from '../../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../../kernel/refusal';
import { sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { subtreeOf } from '../rights';

const MAX_DEPARTMENTS = 2000;
const MAX_DEPTH = 20;

const USES: Use[] = [
  { table: 'departments', column: 'parentId', what: { zh: '下级部门', en: 'departments below it' } },
  { table: 'users', column: 'departmentId', what: { zh: '用户', en: 'users' } },
  { table: 'apiKeys', column: 'departmentId', what: { zh: 'API 密钥', en: 'API keys' } },
  { table: 'workOrders', column: 'departmentId', what: { zh: '工单', en: 'work orders' } },
  { table: 'workOrders', column: 'managingDepartmentId', what: { zh: '工单', en: 'work orders' } },
  { table: 'firms', column: 'departmentId', what: { zh: '安装商档案', en: "a firm's record" } },
  { table: 'piles', column: 'departmentId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'supplies', column: 'departmentId', what: { zh: '供电', en: 'supplies' } },
  { table: 'owners', column: 'departmentId', what: { zh: '车主', en: 'owners' } },
];

/** Refuses a tree that is too large or too deep. It runs after the save, which the refusal rolls back. */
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

export async function saveDepartment(
  change: Change,
  input: Given<typeof api.editDepartment>,
): Promise<Row<'departments'>> {
  const { id, version, name, order: position } = input;
  const before = await editedRecord({ id, version }, (editedId) => findRecord(change.tx, 'departments', editedId));
  const parentId = input.parentId === undefined ? (before?.parentId ?? null) : input.parentId;
  await checkPlace(change.tx, id, name, parentId);
  const saved = await saveRecord(
    change,
    'departments',
    { before, version, subject: name },
    { name, parentId, position },
  );
  await checkSize(change.tx);
  return saved;
}

export async function deleteDepartments(change: Change, ids: number[]): Promise<void> {
  // The deepest first, so that a parent can go together with its children.
  const chosen = [];
  for (const id of new Set(ids)) {
    const department = found(await findRecord(change.tx, 'departments', id));
    chosen.push({ ...department, size: (await subtreeOf(change.tx, id)).length });
  }
  for (const { id, name } of chosen.sort((a, b) => a.size - b.size)) {
    await deleteRecord(change, 'departments', { id, name, subject: name }, USES);
  }
}
