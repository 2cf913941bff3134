import { listIcons } from '../../../../contract/menus/icons';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { pageFrom } from '../../../kernel/lists';
import { ICON_NAMES } from './names';

export const iconRoutes: Route[] = [
  handlerRoute(listIcons, (_app, { input }) => {
    const sought = input.title?.toLowerCase() ?? '';
    return pageFrom(
      ICON_NAMES.filter((name) => name.includes(sought)),
      input,
    );
  }),
];
