import type { Guard } from '../../../contract/kernel/access';
import { errorRoutes, productRoutes, routeCatalogue } from '../../../contract/menus/catalogue';
import { isWebLink, type MenuEntry } from '../../../contract/menus/menu-editing';
import type { RouteEntry, RouteMeta } from '../../../contract/menus/route';
import type { Db } from '../../platform/db/database';
import type { Settings } from '../../platform/settings';
import { consoleDefaults } from './console-defaults';

/**
 * Entries that cannot be hidden or moved: with these the Admin can undo any other edit, and everyone
 * reaches their own account.
 */
const ESSENTIAL = ['Setting', 'PersonalCenter', 'UserManagement', 'RoleManagement', 'MenuManagement'];

/** The showcase's pages are in the menu only while it is switched on. */
export type MenuSettings = Pick<Settings, 'showcase'>;

/** Every editable field of one entry, in one flat record. */
export interface Fields extends RouteMeta {
  parentId?: string;
  order?: number;
  path?: string;
  component?: string;
  redirect?: string;
  removed?: boolean;
}

/** Only what differs from the shipped entry is stored, so an upgrade's changes to the rest show through. */
export type Changes = { [Name in keyof Fields]?: Fields[Name] | null };

export interface MenuEdit {
  name: string;
  version: number;
  isCustom: boolean;
  changes: Changes;
}

/** A menu entry in the flat list from which the tree is built. */
export interface Item extends Omit<MenuEntry, 'children'> {
  fields: Fields;
  /** Undefined for a custom entry. */
  shipped: { fields: Fields; route: RouteEntry } | undefined;
}

export function guardNames(guard: Guard | null | undefined): string[] {
  return Object.values(guard ?? {}).flat();
}

export function pathUnder(parentPath: string, path: string): string {
  return isWebLink(path) || path.startsWith('/') ? path : `${parentPath.replace(/\/$/, '')}/${path}`;
}

export function kindOf({ path = '', component }: Fields, route?: RouteEntry): MenuEntry['kind'] {
  if (route?.children?.length) return 'group';
  if (component) return 'page';
  return route || isWebLink(path) || path.includes('?') ? 'link' : 'group';
}

export async function storedEdits(db: Db): Promise<MenuEdit[]> {
  const rows = await db.selectFrom('menuEdits').selectAll().orderBy('name').execute();
  return rows.map((row) => ({ ...row, isCustom: row.isCustom === 1, changes: JSON.parse(row.changes) }));
}

function flatten(routes: RouteEntry[], parentId?: string, parentPath = ''): NonNullable<Item['shipped']>[] {
  return routes.flatMap((route, index) => {
    const { name, component, redirect, meta, children = [] } = route;
    const path = pathUnder(parentPath, route.path);
    // Spaced out, so that an entry fits between any two.
    const fields = { ...meta, parentId, order: (index + 1) * 10, path, component, redirect };
    return [{ fields, route }, ...flatten(children, name, path)];
  });
}

function itemOf(id: string, shipped: Item['shipped'], edit: MenuEdit | undefined): Item {
  const merged = Object.entries({ ...shipped?.fields, ...edit?.changes });
  const fields: Fields = Object.fromEntries(merged.filter(([, value]) => value !== null && value !== undefined));
  const { parentId = null, order = 0, path = '', component, redirect, removed, ...meta } = fields;
  const isEdited = Object.keys(edit?.changes ?? {}).length > 0;
  const state = removed ? 'removed' : !shipped ? 'custom' : isEdited ? 'edited' : 'shipped';
  const [kind, isEssential, version] = [kindOf(fields, shipped?.route), ESSENTIAL.includes(id), edit?.version ?? 1];
  return {
    id,
    version,
    parentId,
    order,
    path,
    component,
    redirect,
    meta,
    kind,
    state,
    isCustom: !shipped,
    isEssential,
    fields,
    shipped,
  };
}

/** Whether following `parentId` upwards from `fromId` ever reaches `id`. */
export function leadsUpTo(items: Item[], fromId: string | null, id: string): boolean {
  const seen = new Set<string>();
  for (let at = fromId; at !== null && !seen.has(at); at = items.find((item) => item.id === at)?.parentId ?? null) {
    seen.add(at);
  }
  return seen.has(id);
}

/**
 * Moves an entry back to its default parent when its own is gone or lies inside it.
 * An upgrade, a restore or switching the showcase off can leave it so.
 */
function resetLostParents(items: Item[]): void {
  const defaultParentOf = ({ shipped, kind }: Item): string | null =>
    shipped ? (shipped.fields.parentId ?? null) : kind === 'page' ? 'Root' : null;
  const hasLostParent = (item: Item): boolean =>
    item.parentId !== defaultParentOf(item) &&
    item.parentId !== null &&
    (!items.some(({ id, kind }) => id === item.parentId && kind === 'group') ||
      leadsUpTo(items, item.parentId, item.id));
  for (let lost = items.find(hasLostParent); lost; lost = items.find(hasLostParent))
    lost.parentId = defaultParentOf(lost);
}

/** The shipped menu with the stored edits laid over it, in order. */
export async function menuItems(db: Db, { showcase }: MenuSettings): Promise<Item[]> {
  const edits = await storedEdits(db);
  const { hideShowcase } = await consoleDefaults(db);
  // The error pages' own menu is a showcase too. The console has them at /403 and /404 in any case.
  const shown = hideShowcase ? productRoutes : showcase ? routeCatalogue : [...productRoutes, ...errorRoutes];
  const items = [
    ...flatten(shown).map((shipped) =>
      itemOf(
        shipped.route.name,
        shipped,
        edits.find(({ name }) => name === shipped.route.name),
      ),
    ),
    ...edits.filter(({ isCustom }) => isCustom).map((edit) => itemOf(edit.name, undefined, edit)),
  ];
  resetLostParents(items);
  // A custom entry for a page that is no longer shipped stays listed for the Admin, but is not served.
  const pages = new Set(items.map(({ shipped }) => shipped?.fields.component));
  for (const item of items) if (item.component && !pages.has(item.component)) item.state = 'removed';
  return items.sort((a, b) => a.order - b.order);
}

export function treeOf(items: Item[], parentId: string | null = null): MenuEntry[] {
  return items
    .filter((item) => item.parentId === parentId)
    .map((item) => {
      const children = treeOf(items, item.id);
      return children.length ? { ...item, children } : item;
    });
}
