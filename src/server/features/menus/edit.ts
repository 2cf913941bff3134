import { randomBytes } from 'node:crypto';
import { PERMISSIONS } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/menus/menu-editing';
import type { Change } from '../../kernel/change';
import { staleEdit } from '../../kernel/records';
import { fieldRefusal, found, Refusal, required } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import type { Db } from '../../platform/db/database';
import type { MenuSettings } from './overlay';
import { type Changes, type Fields, type Item, kindOf, leadsUpTo, menuItems, pathUnder } from './overlay';

const MAX_CUSTOM_ENTRIES = 200;
/** Paths of pages that the console serves outside the menu. */
const RESERVED_PATHS = ['/login', '/register', '/callback', '/403', '/404', '/account', '/changepassword'];

const ESSENTIAL = {
  zh: '管理员靠此菜单恢复设置，不能隐藏、移动、删除或更改其访问规则',
  en: 'The Admin needs this entry to undo mistakes, so it cannot be hidden, moved, removed or guarded anew',
};

/** A field's value as it is compared and stored: unset, null and false all become null. */
const normalised = (value: unknown): unknown => (value === false ? null : (value ?? null));

function differences(from: Changes, to: Changes): Changes {
  const names = Object.keys({ ...from, ...to }) as (keyof Changes)[];
  const changed = names.filter(
    (name) => JSON.stringify(normalised(from[name])) !== JSON.stringify(normalised(to[name])),
  );
  return Object.fromEntries(changed.map((name) => [name, normalised(to[name])]));
}

/** Stores how `wanted` differs from the shipped entry, and logs how it differs from the present one. */
export async function storeFields(
  { tx, audit }: Change,
  id: string,
  before: Item | undefined,
  wanted: Changes,
): Promise<void> {
  const changed = differences(before?.fields ?? {}, wanted);
  const locked = ['parentId', 'hidden', 'guard', 'redirect', 'removed'].find((name) => name in changed);
  if (before?.isEssential && locked) throw fieldRefusal(locked, 'menuEssential', ESSENTIAL, 409);

  const stored = {
    version: (before?.version ?? 0) + 1,
    isCustom: bit(!before?.shipped),
    changes: JSON.stringify(differences(before?.shipped?.fields ?? {}, wanted)),
  };
  const insert = tx.insertInto('menuEdits').values({ name: id, ...stored });
  await insert.onConflict((on) => on.column('name').doUpdateSet(stored)).execute();
  const changes = Object.entries(changed).map(([name, to]) => [
    name,
    { from: before?.fields[name as keyof Fields] ?? null, to },
  ]);
  audit({ subject: wanted.title ?? id, detail: { created: !before, changes: Object.fromEntries(changes) } });
}

function checkCustom(items: Item[], id: string, { path, component }: Fields): void {
  if (!path) throw required('path');
  const taken = [...RESERVED_PATHS, ...items.filter((item) => item.id !== id).map((item) => item.path.toLowerCase())];
  if (taken.includes(path.toLowerCase()))
    throw fieldRefusal('path', 'pathTaken', { zh: '此路径已被占用', en: 'This path is in use' }, 409);
  if (!component) return;
  const isPage = items.some(
    (item) => item.kind === 'page' && item.shipped && item.component === component && !item.path.includes('/:'),
  );
  if (!isPage)
    throw fieldRefusal('component', 'unknownPage', {
      zh: '请选择一个现有页面',
      en: 'Choose one of the existing pages',
    });
  if (kindOf({ path }) === 'link')
    throw fieldRefusal('component', 'menuMisplaced', { zh: '链接不能指定页面', en: 'A link cannot have a page' });
}

function checkPlace(items: Item[], id: string, before: Item | undefined, wanted: Fields): void {
  const { parentId, redirect } = wanted;
  const kind = kindOf(wanted, before?.shipped?.route);
  if (parentId && (items.find((item) => item.id === parentId)?.kind !== 'group' || leadsUpTo(items, parentId, id))) {
    throw fieldRefusal('parentId', 'menuMisplaced', {
      zh: '请选择一个不在其下级的目录',
      en: 'Choose a group that is not inside this entry',
    });
  }
  // A page outside every group fills the window, with no menu to leave it by.
  if (!parentId && kind === 'page' && (!before?.shipped || before.shipped.fields.parentId)) {
    throw fieldRefusal('parentId', 'menuMisplaced', {
      zh: '页面须放在一个目录下',
      en: 'A page must be inside a group',
    });
  }
  if (kind !== 'group' && items.some((item) => item.parentId === id)) {
    throw fieldRefusal('path', 'menuMisplaced', {
      zh: '有下级的菜单只能是目录',
      en: 'An entry with children must stay a group',
    });
  }
  const leadsToPage = kind === 'group' && items.some((item) => item.kind === 'page' && item.path === redirect);
  if (redirect && redirect !== before?.redirect && !leadsToPage) {
    throw fieldRefusal('redirect', 'menuMisplaced', {
      zh: '只有目录可以跳转，且须跳转到一个页面',
      en: 'Only a group redirects, and only to a page',
    });
  }
}

async function checkGuard(tx: Db, guard: Changes['guard']): Promise<void> {
  if (!guard) return;
  const { mode: _, ...lists } = { mode: undefined, ...guard };
  const names = Object.values(lists).flat() as string[];
  const roles = await tx.selectFrom('roles').select('name').execute();
  const known = [...PERMISSIONS, ...roles.map(({ name }) => name)];
  if (names.length && names.every((name) => known.includes(name))) return;
  throw fieldRefusal('guard', 'unknownRecord', {
    zh: '请选择现有的角色或权限',
    en: 'Choose existing roles or permissions',
  });
}

export async function saveMenuEntry(
  change: Change,
  settings: MenuSettings,
  input: Given<typeof api.editMenuEntry>,
): Promise<{ id: string }> {
  const items = await menuItems(change.tx, settings);
  const { id = `Custom${randomBytes(4).toString('hex')}`, version, ...typed } = input;
  const before = input.id ? found(items.find((item) => item.id === id)) : undefined;
  if (before && version && version !== before.version) throw staleEdit();
  if (!before && items.filter(({ shipped }) => !shipped).length >= MAX_CUSTOM_ENTRIES) {
    const most = MAX_CUSTOM_ENTRIES;
    throw new Refusal(409, 'limitReached', {
      zh: `最多 ${most} 个自定义菜单`,
      en: `There can be at most ${most} custom entries`,
    });
  }

  const given = Object.entries(typed).filter(([, value]) => value !== undefined);
  const wanted: Fields = {
    ...before?.fields,
    parentId: before?.parentId ?? undefined,
    ...Object.fromEntries(given.map(([name, value]) => [name, value ?? undefined])),
  };
  const siblings = items.filter(({ parentId }) => parentId === (wanted.parentId ?? null));
  wanted.order ??= (siblings.at(-1)?.order ?? 0) + 10;
  wanted.path &&= pathUnder(items.find((item) => item.id === wanted.parentId)?.path ?? '', wanted.path);

  const changed = differences(before?.fields ?? {}, wanted);
  const fixed = ['path', 'component'].find((name) => name in changed);
  if (before?.shipped && fixed) {
    throw fieldRefusal(fixed, 'menuShipped', {
      zh: '内置菜单的路径和页面不能修改',
      en: 'A shipped entry keeps its path and its page',
    });
  }
  if (!before?.shipped) checkCustom(items, id, wanted);
  checkPlace(items, id, before, wanted);
  await checkGuard(change.tx, changed.guard);
  await storeFields(change, id, before, wanted);
  return { id };
}
