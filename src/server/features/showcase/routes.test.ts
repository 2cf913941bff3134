import { afterAll, expect, test } from 'vitest';
import { listRoutes } from '../../../contract/menus/route';
import { listGoods } from '../../../contract/showcase/goods';
import { PICTURE_COUNT, samplePicture } from '../../../contract/showcase/pictures';
import {
  deleteSamples,
  editSample,
  getSample,
  listDescriptions,
  listSamples,
} from '../../../contract/showcase/samples';
import { deleteWorkflows, editWorkflow, listWorkflows } from '../../../contract/showcase/workflows';
import { startTestServer } from '../../testing/test-server';
import { showcaseRoutes } from './routes';

const server = await startTestServer();
afterAll(server.close);

const CHINESE = { 'accept-language': 'zh' };
const pathsOf = (routes) => routes.flatMap(({ path, children }) => [path, ...pathsOf(children ?? [])]);
const menuOf = async (client) => pathsOf((await client.call(listRoutes)).list);

test('fifty rows are seeded once, even by calls that race, and deleted ones stay deleted', async () => {
  const fresh = await startTestServer();
  const lists = await Promise.all([1, 2, 3].map(() => fresh.call(listSamples, { pageSize: 100 })));
  expect(lists.map(({ total }) => total)).toEqual([50, 50, 50]);
  const { list } = lists[0];
  const within = (field, low, high) => list.every((row) => row[field] >= low && row[field] <= high);
  expect([within('pageViews', 300, 5000), within('percent', 80, 99), within('rate', 1, 5)]).toEqual([true, true, true]);
  expect(new Set(list.map(({ img }) => img)).size).toBe(PICTURE_COUNT);
  expect((await fresh.call(listSamples)).list).toHaveLength(20);

  const deleted = await fresh.send(deleteSamples, { ids: list.map(({ id }) => id) }, CHINESE);
  expect(deleted).toMatchObject({ code: 200, msg: '模拟删除成功' });
  await fresh.restart();
  expect((await fresh.call(listSamples)).total).toBe(0);
  await fresh.close();
});

test('a row is stored, an edit keeps what it leaves out, and a stale or bad one is refused', async () => {
  const saved = await server.send(editSample, { title: '100% 新', rate: 5, imageNo: 38, description: 'd' }, CHINESE);
  expect(saved.msg).toBe('模拟保存成功');
  const { id } = saved.data;
  await server.call(editSample, { id, version: 1, title: '100% 新', switch: true, description: null });
  expect((await server.call(listSamples, { title: '%' })).list).toMatchObject([
    { id, rate: 5, switch: true, author: 'admin', description: null, img: samplePicture(38) },
  ]);
  expect((await server.send(editSample, { id, version: 1, title: 'Late' })).code).toBe(409);
  const refused = await server.send(editSample, { title: ' ', imageNo: 39, rate: 0 });
  expect(Object.keys(refused.data.fields)).toEqual(['title', 'imageNo', 'rate']);
});

test('a seeded text keeps both languages until it is changed', async () => {
  const inBoth = async () => [
    (await server.send(getSample, { id: 50 }, CHINESE)).data.title,
    (await server.call(getSample, { id: 50 })).title,
  ];
  await server.call(editSample, { ...(await server.call(getSample, { id: 50 })), rate: 2 });
  expect(await inBoth()).toEqual(['地下车位装桩：入门指南', 'Garage installation: a first guide']);
  await server.call(editSample, { id: 50, title: 'Mine' });
  expect(await inBoth()).toEqual(['Mine', 'Mine']);
});

test('a workflow comes back as it was saved, and a broken graph is refused', async () => {
  const [{ nodes, edges }] = (await server.call(listWorkflows)).list;
  expect(new Set(nodes.map(({ type }) => type)).size).toBe(6);
  const saved = await server.send(editWorkflow, { name: 'Copy', nodes, edges }, CHINESE);
  expect(saved.msg).toBe('模拟保存成功');
  expect((await server.call(listWorkflows, { name: 'copy' })).list).toEqual([
    { ...saved.data, name: 'Copy', nodes, edges },
  ]);

  const faultsOf = async (graph) => Object.keys((await server.send(editWorkflow, graph)).data.fields);
  expect(await faultsOf({ nodes: nodes.slice(1), edges })).toEqual(['edges']);
  expect(await faultsOf({ nodes, edges: [...edges, edges[0]] })).toEqual(['edges']);
  expect(await faultsOf({ nodes: [...nodes, nodes[0]], edges })).toEqual(['nodes']);
  await server.call(deleteWorkflows, { ids: [saved.data.id] });
  expect((await server.call(listWorkflows)).total).toBe(1);
});

test('goods and descriptions are filtered in either language, and paged', async () => {
  const { list, total } = await server.call(listGoods, { title: '交流桩', pageSize: 2, pageNo: 2 });
  expect([total, list.map(({ title }) => title)]).toEqual([3, ['Wall-mounted AC pile 22 kW']]);
  expect((await server.call(listDescriptions, { title: 'OFF-PEAK' })).list).toMatchObject([{ title: 'Off-peak' }]);
});

test('the endpoints are guarded like their pages', async () => {
  await server.app.commit((tx) =>
    tx.insertInto('roles').values({ name: 'Reader', permissions: '["read:system"]', createdAtMs: 0 }).execute(),
  );
  const [editor, reader] = [await server.addUser(['Editor']), await server.addUser(['Reader'])];
  // /expireToken is open to every role.
  const guarded = showcaseRoutes.filter(({ endpoint }) => endpoint.path !== '/expireToken');
  const openTo = async (client) => {
    const input = { id: 999, ids: [999], title: 'x', nodes: [], edges: [] };
    const replies = await Promise.all(guarded.map(({ endpoint }) => client.send(endpoint, input)));
    const open = guarded.filter((_, index) => replies[index].code !== 403);
    return [...new Set(open.map(({ endpoint }) => endpoint.path.split('/')[1]))];
  };
  expect(await openTo(editor)).toEqual([]);
  expect(await openTo(await server.addUser([]))).toEqual([]);
  expect(await openTo(reader)).toEqual(['table', 'description']);
  expect((await reader.send({ method: 'POST', path: '/table/doDelete' }, { ids: [999] })).code).toBe(403);
  expect(await openTo(await server.addUser(['Admin', 'Editor']))).toEqual([
    'table',
    'description',
    'goods',
    'workflow',
  ]);

  const areas = ['icon', 'permission', 'table', 'card', 'list', 'form', 'editor', 'workflow', 'excel', '/mall'];
  const [editorMenu, readerMenu, adminMenu] = await Promise.all([editor, reader, server].map(menuOf));
  expect(areas.filter((area) => editorMenu.includes(area))).toEqual(['icon', 'permission']);
  expect(areas.filter((area) => readerMenu.includes(area))).toEqual(['icon', 'permission', 'table']);
  expect(adminMenu).toEqual(expect.arrayContaining(areas));
  const hasLink = (menu) => menu.some((path) => path.startsWith('https:'));
  expect([editorMenu, readerMenu, adminMenu].map(hasLink)).toEqual([true, false, true]);
});

test('SHOWCASE=off removes the menus and the endpoints', async () => {
  const plain = await startTestServer({ showcase: 'off' });
  expect((await menuOf(plain)).filter((path) => ['/vab', '/other', '/mall'].includes(path))).toEqual([]);
  for (const { endpoint } of showcaseRoutes) expect((await plain.send(endpoint)).code, endpoint.path).toBe(404);
  await plain.close();
});
