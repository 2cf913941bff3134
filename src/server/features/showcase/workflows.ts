import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/showcase/workflows';
import type { Graph } from '../../../contract/showcase/workflows';
import type { Change } from '../../kernel/change';
import { paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { allOf, anyOf, contains } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { shownIn } from './texts';

function checkGraph({ nodes, edges }: Graph): void {
  const nodeIds = new Set(nodes.map(({ id }) => id));
  if (nodeIds.size < nodes.length)
    throw fieldRefusal('nodes', 'invalidGraph', { zh: '节点的 id 重复', en: 'Two nodes share an id' });
  if (new Set(edges.map(({ id }) => id)).size < edges.length)
    throw fieldRefusal('edges', 'invalidGraph', { zh: '连线的 id 重复', en: 'Two edges share an id' });
  if (edges.some((edge) => !nodeIds.has(edge.sourceNodeId) || !nodeIds.has(edge.targetNodeId)))
    throw fieldRefusal('edges', 'invalidGraph', {
      zh: '连线指向不存在的节点',
      en: 'An edge leads to a node that does not exist',
    });
}

export function listWorkflows(
  { db, language }: View,
  input: Given<typeof api.listWorkflows>,
): Promise<OutputOf<typeof api.listWorkflows>> {
  const filters = allOf(input.name && anyOf(contains('name', input.name), contains('nameEn', input.name)));
  return paginate(db.selectFrom('sampleWorkflows').selectAll().where(filters), input, {
    newestFirst: ['id'],
    show: (row) => ({
      ...row,
      name: shownIn(language, row.name, row.nameEn),
      ...(JSON.parse(shownIn(language, row.graph, row.graphEn)) as Graph),
    }),
  });
}

export async function saveWorkflow(
  change: Change,
  { id, version, name, ...graph }: Given<typeof api.editWorkflow>,
): Promise<Row<'sampleWorkflows'>> {
  checkGraph(graph);
  const before = await editedRecord({ id, version }, (known) => findRecord(change.tx, 'sampleWorkflows', known));
  const naming = name
    ? { name, nameEn: null }
    : { name: before?.name ?? '未命名', nameEn: before ? before.nameEn : 'Untitled' };
  const values = { ...naming, graph: JSON.stringify(graph), graphEn: null };
  // A graph is too long for the system log, which gets only its subject.
  const brieflyLogged = change.as({ audit: ({ subject }) => change.audit({ subject }) });
  return saveRecord(brieflyLogged, 'sampleWorkflows', { before, version }, values);
}

export async function deleteWorkflows(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids))
    await deleteRecord(change, 'sampleWorkflows', found(await findRecord(change.tx, 'sampleWorkflows', id)));
}
