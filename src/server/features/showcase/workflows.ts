import { deleteWorkflows, editWorkflow, type Graph, listWorkflows } from '../../../contract/showcase/workflows';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import { allOf, anyOf, contains } from '../../platform/db/conditions';
import { DELETED, SAVED, shownIn } from './conventions';
import { seeded } from './seed';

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

const routes: Route[] = [
  handlerRoute(listWorkflows, ({ db }, { input, language }) => {
    const filters = allOf(input.name && anyOf(contains('name', input.name), contains('nameEn', input.name)));
    return paginate(db.selectFrom('sampleWorkflows').selectAll().where(filters), input, {
      newestFirst: ['id'],
      show: (row) => ({
        ...row,
        name: shownIn(language, row.name, row.nameEn),
        ...(JSON.parse(shownIn(language, row.graph, row.graphEn)) as Graph),
      }),
    });
  }),

  handlerRoute(
    editWorkflow,
    (_app, { input: { id, version, name, ...graph }, change }) => {
      checkGraph(graph);
      return change(async ({ tx, audit, as }) => {
        const before = await editedRecord({ id, version }, (known) => findRecord(tx, 'sampleWorkflows', known));
        const naming = name
          ? { name, nameEn: null }
          : { name: before?.name ?? '未命名', nameEn: before ? before.nameEn : 'Untitled' };
        const values = { ...naming, graph: JSON.stringify(graph), graphEn: null };
        // A graph is too long for the system log, which gets only its subject.
        const edit = as({ audit: ({ subject }) => audit({ subject }) });
        return saveRecord(edit, 'sampleWorkflows', { before, version }, values);
      });
    },
    SAVED,
  ),

  handlerRoute(
    deleteWorkflows,
    (_app, { input, change }) =>
      change(async (edit) => {
        for (const id of new Set(input.ids))
          await deleteRecord(edit, 'sampleWorkflows', found(await findRecord(edit.tx, 'sampleWorkflows', id)));
        return null;
      }),
    DELETED,
  ),
];

export const workflowRoutes: Route[] = routes.map(seeded);
