import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { editRole } from '../../../contract/accounts/roles';
import { routeCatalogue } from '../../../contract/menus/catalogue';
import { editConsoleDefaults, getConsoleDefaults } from '../../../contract/menus/console-defaults';
import {
  deleteMenuEntries,
  editMenuEntry,
  listMenuEntries,
  listRoleRouteNames,
  listRoleTree,
  restoreMenu,
} from '../../../contract/menus/menu-editing';
import { listRoutes } from '../../../contract/menus/route';
import { chargingRoutes } from '../../../contract/menus/sections/charging';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);
beforeEach(() => server.call(restoreMenu, { all: true }));

const flat = (routes = []) => routes.flatMap((route) => [route, ...flat(route.children)]);
const served = async (client = server) =>
  Object.fromEntries(flat((await client.call(listRoutes)).list).map((route) => [route.name, route]));
const edit = async (input) => (await server.call(editMenuEntry, { title: '标题', ...input })).id;

/** Ships one more page, and a new English title for an old one, until the test ends. */
function upgrade() {
  const { children } = chargingRoutes[0];
  const [piles] = children;
  children.push({
    path: 'novelty',
    name: 'Novelty',
    component: 'pages/novelty/NoveltyPage',
    meta: { title: '新页面' },
  });
  children[0] = { ...piles, meta: { ...piles.meta, titleEn: 'Chargers' } };
  onTestFinished(() => {
    children.pop();
    children[0] = piles;
  });
}

test('with no edits the Admin gets the shipped menu, and an Editor no settings but their own', async () => {
  expect((await server.call(listRoutes)).list).toEqual(routeCatalogue);
  const { Setting } = await served(await server.addUser(['Editor']));
  expect(Setting).toMatchObject({ meta: { hidden: true }, children: [{ name: 'PersonalCenter' }] });
  expect((await server.call(listRoleTree)).list).toMatchObject([
    { label: 'All roles', children: [{ role: 'Admin' }, { role: 'Editor' }] },
  ]);
});

test('every shipped entry can be saved as it is, and then counts as unedited', async () => {
  for (const { id, version, parentId, order, redirect, meta } of flat((await server.call(listMenuEntries)).list)) {
    await server.call(editMenuEntry, { id, version, parentId, order, redirect, ...meta });
  }
  expect(flat((await server.call(listMenuEntries)).list).filter(({ state }) => state !== 'shipped')).toEqual([]);
});

test("edits are served, an upgrade's changes show through them, and one entry can be restored", async () => {
  await edit({ id: 'Piles', title: '桩', icon: 'plug-line', badge: 'New', order: 1000, guard: null });
  await server.call(deleteMenuEntries, { ids: ['Tariffs'] });
  upgrade();
  const routes = await served();
  expect(routes.Piles.meta).toEqual({ title: '桩', titleEn: 'Chargers', icon: 'plug-line', badge: 'New' });
  expect(routes.Charging.children.slice(-2).map(({ name }) => name)).toEqual(['Novelty', 'Piles']);
  expect(routes.Tariffs).toBeUndefined();
  expect(await server.send(editMenuEntry, { id: 'Piles', version: 1, title: 'Late' })).toMatchObject({
    code: 409,
    data: { stale: true },
  });

  await server.call(restoreMenu, { id: 'Tariffs' });
  expect(await served()).toMatchObject({ Tariffs: { path: 'tariffs' }, Piles: { meta: { title: '桩' } } });
});

test('a custom group holds links and moved pages, which keep their addresses', async () => {
  const group = await edit({ path: '/mine' });
  expect((await served())[group]).toBeUndefined();
  await edit({ parentId: group, path: 'https://example.com/help', target: '_blank' });
  await edit({ parentId: group, path: '/charging/orders?status=review' });
  await edit({ parentId: group, path: 'fleet', component: 'pages/piles/PileListPage' });
  await edit({ id: 'Owners', parentId: group, order: 0 });
  await edit({ id: group, redirect: '/charging/owners' });
  expect((await served())[group]).toMatchObject({
    component: 'Layout',
    redirect: '/charging/owners',
    children: ['/charging/owners', 'https://example.com/help', '/charging/orders?status=review', '/mine/fleet'].map(
      (path) => ({ path }),
    ),
  });
  expect((await server.send(deleteMenuEntries, { ids: [group] })).code).toBe(409);
  await server.call(deleteMenuEntries, { ids: ['Owners'] });
  expect((await served())[group].redirect).toBeUndefined();
});

test.each([
  [{ id: 'MenuManagement', hidden: true }, 'hidden'],
  [{ id: 'Setting', guard: { role: ['Admin'], mode: 'except' } }, 'guard'],
  [{ id: 'Setting', parentId: 'Error' }, 'parentId'],
  [{ id: 'Charging', parentId: 'Charging' }, 'parentId'],
  [{ id: 'Piles', parentId: 'Orders' }, 'parentId'],
  [{ id: 'Piles', parentId: null }, 'parentId'],
  [{ id: 'Piles', path: '/elsewhere' }, 'path'],
  [{ id: 'Piles', guard: ['Nobody'] }, 'guard'],
  [{ id: 'Root', redirect: '/login' }, 'redirect'],
  [{ path: '/setting/MENUmanagement' }, 'path'],
  [{ path: '/login' }, 'path'],
  [{ path: '/:any/:thing' }, 'path'],
  [{ path: 'javascript:void(0)' }, 'path'],
  [{ parentId: 'Root', path: 'new', component: 'pages/none/NonePage' }, 'component'],
])('%j is refused at %s', async (input, field) => {
  expect(Object.keys((await server.send(editMenuEntry, { title: 'T', ...input })).data.fields)).toEqual([field]);
});

test('with all else removed, the Admin still has the pages that undo it', async () => {
  for (const id of Object.keys(await served())) await server.send(deleteMenuEntries, { ids: [id] });
  expect(Object.keys(await served())).toEqual([
    'Setting',
    'PersonalCenter',
    'UserManagement',
    'RoleManagement',
    'MenuManagement',
  ]);
  await server.call(restoreMenu, { all: true });
  expect((await server.call(listRoutes)).list).toEqual(routeCatalogue);
});

test('entries that an upgrade leaves in a circle, or with no parent, go back to their shipped places', async () => {
  const moves = { Charging: 'Error', Error: 'Charging', Piles: 'Gone' };
  const rows = Object.entries(moves).map(([name, parentId]) => ({
    name,
    version: 2,
    isCustom: 0,
    changes: JSON.stringify({ parentId }),
  }));
  await server.app.commit((tx) => tx.insertInto('menuEdits').values(rows).execute());
  expect(Object.keys(await served()).sort()).toEqual(
    flat(routeCatalogue)
      .map(({ name }) => name)
      .sort(),
  );
});

test("a role's menu leaves out what was unticked, gains an upgrade's pages, and adds up with other roles", async () => {
  const reader = { btnRolesCheckedList: ['read:pile', 'read:order'] };
  await server.call(editRole, { role: 'Narrow', ...reader, hiddenRoutes: ['Piles', 'PersonalCenter'] });
  await server.call(editRole, { role: 'Wide', ...reader });
  const { id } = await server.call(editRole, { role: 'Unrelated' });
  upgrade();
  const pagesOf = async (...roles) => {
    const routes = await served(await server.addUser(roles));
    return ['Piles', 'Orders', 'Owners', 'Novelty', 'PersonalCenter'].filter((name) => routes[name]);
  };
  expect(await pagesOf('Narrow')).toEqual(['Orders', 'Novelty', 'PersonalCenter']);
  expect(await pagesOf('Narrow', 'Unrelated')).not.toContain('Piles');
  expect(await pagesOf('Narrow', 'Wide')).toContain('Piles');
  const ticked = (await server.call(listRoleRouteNames, { role: 'Narrow' })).list;
  expect([ticked.includes('Orders'), ticked.includes('Piles')]).toEqual([true, false]);
  expect(flat((await server.call(listMenuEntries, { role: 'Narrow' })).list).map((entry) => entry.id)).toEqual(ticked);

  await edit({ id: 'Orders', guard: { role: ['Unrelated'], mode: 'except' } });
  expect((await server.send(editRole, { id, role: 'Renamed' })).msg).toContain('guard names the role');
});

test("an Admin's defaults reach everyone, and can be taken back", async () => {
  const editor = await server.addUser(['Editor']);
  const theme = { showSearch: true };
  const hasShowcase = async () => (await editor.call(listRoutes)).list.some(({ path }) => path === '/vab');
  expect((await editor.send(editConsoleDefaults, { theme })).code).toBe(403);
  await server.call(editConsoleDefaults, { hideShowcase: true, theme });
  expect((await editor.call(listRoutes)).theme).toEqual(theme);
  expect(await hasShowcase()).toBe(false);
  await server.call(editConsoleDefaults, { hideShowcase: false });
  expect(await hasShowcase()).toBe(true);
  expect(await server.call(getConsoleDefaults)).toMatchObject({ theme, isChosen: true });
});
