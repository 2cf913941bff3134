import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/menus/menu-editing';
import type { Change } from '../../kernel/change';
import { found, Refusal } from '../../kernel/refusal';
import { storeFields } from './edit';
import type { MenuSettings } from './overlay';
import { menuItems } from './overlay';

/** Deletes custom entries. A shipped one is only marked as removed, so that it can be restored. */
export async function deleteMenuEntries(change: Change, settings: MenuSettings, ids: string[]): Promise<void> {
  const items = await menuItems(change.tx, settings);
  for (const id of new Set(ids)) {
    const item = found(items.find((each) => each.id === id));
    if (item.shipped) {
      await storeFields(change, id, item, { ...item.fields, removed: true });
      continue;
    }
    if (items.some((child) => child.parentId === id && !ids.includes(child.id))) {
      throw new Refusal(409, 'menuNotEmpty', {
        zh: '请先移走或删除它的下级菜单',
        en: 'Move or delete the entries inside it first',
      });
    }
    await change.tx.deleteFrom('menuEdits').where('name', '=', id).execute();
    change.audit({ subject: item.meta.title });
  }
}

/** Drops the edits of one shipped entry or, with no id, every edit and custom entry. */
export async function restoreMenu(
  change: Change,
  settings: MenuSettings,
  input: Given<typeof api.restoreMenu>,
): Promise<void> {
  if ('id' in input) {
    const item = found((await menuItems(change.tx, settings)).find(({ id }) => id === input.id));
    await storeFields(change, item.id, item, found(item.shipped).fields);
  } else {
    const dropped = await change.tx.deleteFrom('menuEdits').returning('name').execute();
    change.audit({ detail: { count: dropped.length } });
  }
}
