import * as api from '../../../contract/tariffs/tariffs';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { tryTariff } from './calculator';
import { cancelTariffVersion, deleteTariffs } from './delete';
import { saveTariff } from './edit';
import { getTariff, getTariffForPlace, listTariffs } from './queries';

export const tariffRoutes: Route[] = [
  route(api.listTariffs, ({ view, input }) => listTariffs(view, input)),
  route(api.getTariff, ({ view, input }) => getTariff(view, input.id)),
  route(api.getTariffForPlace, ({ view, input }) => getTariffForPlace(view, input)),
  route(api.tryTariff, ({ view, input }) => tryTariff(view, input)),
  route(api.editTariff, ({ change, input }) => change((edit) => saveTariff(edit, input))),
  route(api.cancelTariffVersion, ({ change, input }) => change((edit) => cancelTariffVersion(edit, input.id))),
  route(api.deleteTariffs, ({ change, input }) => change((edit) => deleteTariffs(edit, input.ids))),
];
