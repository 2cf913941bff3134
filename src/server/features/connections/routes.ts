import * as api from '../../../contract/connections/connections';
import * as unknownPiles from '../../../contract/connections/unknown-piles';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getPileAccess } from './address';
import { listPileMessages } from './queries';
import { dismissUnknownPile, listUnknownPiles, registerUnknownPile } from './unknown-piles/register';

export const connectionRoutes: Route[] = [
  route(api.getPileAccess, ({ app, request }) => getPileAccess(app, request)),
  route(api.listPileMessages, ({ view, input }) => listPileMessages(view, input)),
  route(unknownPiles.listUnknownPiles, ({ view, input }) => listUnknownPiles(view, input)),
  route(unknownPiles.registerUnknownPile, ({ change, input }) => change((edit) => registerUnknownPile(edit, input)), {
    message: { zh: '已登记', en: 'Registered' },
  }),
  route(unknownPiles.dismissUnknownPile, ({ change, input }) => change((edit) => dismissUnknownPile(edit, input.code))),
];
