import type { Listeners } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import { guardNames, storedEdits } from './overlay';

export const menuListeners: Listeners = {
  // A guard knows a role by its name, and would stop matching it.
  async roleNameReleased({ tx }, { name }) {
    if ((await storedEdits(tx)).some(({ changes }) => guardNames(changes.guard).includes(name))) {
      throw new Refusal(409, 'roleInMenuGuard', {
        zh: `有菜单的访问规则用到角色“${name}”，请先在菜单管理中修改`,
        en: `A menu entry's guard names the role "${name}". Change that under Menus first`,
      });
    }
  },
};
