import { expect, test } from 'vitest';
import { routeCatalogue } from '../../../contract/menus/catalogue';
import type { RouteEntry, RouteMeta } from '../../../contract/menus/route';
import { parsePlace } from '../../kit/location';
import { flattenRoutes } from '../../kit/routes';
import { ACCOUNT_ROUTES, LAYOUT, OPEN_ROUTES } from './constant-routes';
import { buildRouteTree } from './convert';
import { matchPlace, tabFor } from './match';
import { pageNameOf } from './pages';

const page = (path: string, meta: RouteMeta = {}): RouteEntry => ({ path, name: path, component: 'Page', meta });
const group = (path: string, children: RouteEntry[]): RouteEntry => ({ ...page(path), component: 'Layout', children });
const EDITOR = { roles: ['Editor'], permissions: ['read:system', 'write:system'] };

test('paths become absolute, parents lead to their first page, and constant routes are merged in', () => {
  const list = [
    group('/a', [page('https://example.com/x'), page('secret', { hidden: true }), group('b', [page('c'), page('/d')])]),
    { ...group('/e', [page('f'), page('g')]), redirect: 'g' },
  ];
  const routes = flattenRoutes(buildRouteTree(list, null));
  expect(routes.map(({ path, redirect }) => (redirect ? `${path} > ${redirect}` : path))).toEqual([
    ...['/login', '/register', '/callback', '/403', '/404'],
    ...['/a > /a/b', 'https://example.com/x', '/a/secret', '/a/b > /a/b/c', '/a/b/c', '/d'],
    ...['/e > /e/g', '/e/f', '/e/g'],
    ...['/account > /changePassword', '/changePassword', '/ > /a', '/* > /404'],
  ]);
});

test("the server's own catch-all is not doubled", () => {
  const routes = buildRouteTree([{ path: '*', name: 'Own', redirect: '/403', meta: {} }], null);
  expect(routes.filter(({ path }) => path === '/*')).toMatchObject([{ redirect: '/403' }]);
});

test.each<[RouteMeta['guard'], boolean]>([
  [['Admin'], false],
  [['Admin', 'read:system'], true],
  [{ role: ['Admin', 'Editor'] }, true],
  [{ role: ['Admin'], permission: ['write:system'], mode: 'oneOf' }, true],
  [{ role: ['Editor'], permission: ['write:system'], mode: 'allOf' }, true],
  [{ role: ['Editor'], permission: ['delete:system'], mode: 'allOf' }, false],
  [{ role: ['Editor'], mode: 'except' }, false],
  [{ role: ['Admin'], mode: 'except' }, true],
])('an Editor passes %j: %s', (guard, isKept) => {
  const keeps = (grants) =>
    buildRouteTree([group('/a', [page('b', { guard })])], grants).some(({ path }) => path === '/a');
  expect([keeps(EDITOR), keeps({ ...EDITOR, admin: true }), keeps(null)]).toEqual([isKept, true, true]);
});

test.each([
  ['/a/list?pageNo=2', 'list', '/a/list'],
  ['/a/plain/7', 'plain/:id', '/a/plain/:id'],
  ['/a/test1/7?pageNo=2', 'test1/:id', '/a/test1/7'],
  ['/a/test1/1', 'test1/:id', '/a/test1/1'],
  ['/a/test2?x=1&id=9', 'test2', '/a/test2?id=9&x=1'],
  ['/a/test2?id=1', 'test2?id=1', '/a/test2?id=1'],
  ['/a/test1/100%', 'test1/:id', '/a/test1/100%'],
])('%s matches %s, in the tab %s', (address, name, key) => {
  const dynamic = { dynamicNewTab: true };
  const onlyALink = { ...page('test1/1'), component: undefined };
  const children = [
    page('list'),
    page('plain/:id'),
    onlyALink,
    page('test1/:id', dynamic),
    page('test2?id=1'),
    page('test2', dynamic),
  ];
  const place = parsePlace(address);
  const tab = tabFor(matchPlace(buildRouteTree([group('/a', children)], null), place), place);
  expect(tab).toMatchObject({ name, key, matched: ['/a', name], parentIcon: 'menu-line' });
});

test('every shipped route finds its page, and no two pages share a file name', () => {
  const names = Object.keys(import.meta.glob('../../pages/**/*Page.tsx')).map(pageNameOf);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  const components = flattenRoutes([...routeCatalogue, ...OPEN_ROUTES, ...ACCOUNT_ROUTES]).flatMap(
    ({ component }) => component ?? [],
  );
  expect(components.filter((component) => component !== LAYOUT && !names.includes(pageNameOf(component)))).toEqual([]);
});
