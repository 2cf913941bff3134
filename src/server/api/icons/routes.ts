import { listIcons } from '../../../contract/menus/icons';
import { pageFrom } from '../../http/lists';
import { type Route, route } from '../../http/route';
import { ICON_NAMES } from './names';

export const iconRoutes: Route[] = [
  route(listIcons, (_app, { input }) => {
    const sought = input.title?.toLowerCase() ?? '';
    return pageFrom(
      ICON_NAMES.filter((name) => name.includes(sought)),
      input,
    );
  }),
];
