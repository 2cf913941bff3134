import { beforeEach, expect, test, vi } from 'vitest';
import type { RouteMeta } from '../../../contract/menus/route';
import { navigate, parsePlace } from '../location';
import { changeRouteMeta, useRouteTree } from '../routes';
import { resetSession } from '../session';
import { unsavedForms } from '../unsaved';
import type { Tab } from './rules';
import { changeTabMeta, closeTabs, moveTab, togglePin, useTabs, visitTab } from './store';

vi.mock('../location', async (original) => ({ ...(await original()), navigate: vi.fn() }));

function visit(key: string, meta: RouteMeta = {}) {
  visitTab({ key, name: key, place: parsePlace(key), meta: { title: `题${key}`, titleEn: key, ...meta } } as Tab);
}
const open = () =>
  useTabs
    .getState()
    .tabs.map(({ key }) => key)
    .join('');
const cached = () => useTabs.getState().panes.map(({ key }) => key);

beforeEach(() => {
  resetSession();
  unsavedForms.clear();
  vi.mocked(navigate).mockClear();
  for (const key of 'abcde') visit(key);
});

test.each([
  ['one', 'c', 'abde', undefined],
  ['one', 'e', 'abcd', '/d'],
  ['one', 'a', 'abcde', undefined],
  ['others', 'c', 'ac', '/c'],
  ['left', 'd', 'ade', undefined],
  ['right', 'c', 'abc', '/c'],
  ['all', 'c', 'a', '/a'],
] as const)('closing %s at %s leaves %s, the first tab having become unclosable', (scope, key, left, goesTo) => {
  closeTabs(scope, key);
  expect([open(), cached().join('')]).toEqual([left, left]);
  expect(vi.mocked(navigate).mock.lastCall?.[0]).toBe(goesTo);
});

test('closing the last page with no tab left goes to /', () => {
  resetSession();
  visit('x', { tabHidden: true });
  closeTabs('one');
  expect(navigate).toHaveBeenCalledWith('/');
});

test('pinned tabs go first, stay, and cannot be dragged among the others', () => {
  togglePin('d');
  moveTab('d', 'e');
  moveTab('e', 'a');
  expect(open()).toBe('adebc');
  closeTabs('all');
  expect(open()).toBe('ad');
});

test('the cache holds 20 pages, and drops the one seen longest ago that has no unsaved input', () => {
  unsavedForms.add({ tabKey: 'a' });
  visit('b');
  for (let n = 0; n < 16; n++) visit(`page${n}`);
  expect(cached()).toHaveLength(20);
  expect(cached().slice(0, 4)).toEqual(['a', 'd', 'e', 'b']);
  expect(useTabs.getState().tabs).toHaveLength(21);
});

test('meta changes by name or title, at any depth, and outlasts a new visit', () => {
  changeTabMeta({ name: 'b' }, { title: '新' });
  changeTabMeta({ title: '题c' }, { badge: '3' });
  visit('b');
  const [, b, c, d] = useTabs.getState().tabs.map(({ meta }) => meta);
  expect([b, c.badge, d.badge]).toEqual([{ title: '新', titleEn: '新' }, '3', undefined]);

  const deep = { path: '/a/b', name: 'B', meta: { title: '乙' } };
  useRouteTree.setState([{ path: '/a', name: 'A', meta: {}, children: [deep] }], true);
  changeRouteMeta({ title: '乙' }, { icon: 'star-line' });
  expect(useRouteTree.getState()).toMatchObject([
    { meta: {}, children: [{ meta: { title: '乙', icon: 'star-line' } }] },
  ]);
});
