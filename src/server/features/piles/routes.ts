import * as tariffs from '../../../contract/piles/change-tariff';
import * as groups from '../../../contract/piles/pile-groups';
import * as life from '../../../contract/piles/pile-life';
import * as api from '../../../contract/piles/piles';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { changeTariff, previewTariffChange } from './change-tariff';
import { deletePiles, resetPileKey, savePile } from './edit';
import { listPileGroups } from './groups';
import { getPile, listPiles } from './queries';
import { revealAddress } from './sites';
import { swapPile } from './swap';

export const pileRoutes: Route[] = [
  route(api.listPiles, ({ view, input }) => listPiles(view, input)),
  route(groups.listPileGroups, ({ view, input }) => listPileGroups(view, input)),
  route(api.getPile, ({ view, input }) => getPile(view, input.id)),
  route(api.editPile, ({ change, input }) => change((edit) => savePile(edit, input))),
  route(tariffs.previewTariffChange, ({ view, input }) => previewTariffChange(view, input)),
  route(tariffs.changeTariff, ({ app, view, input }) => changeTariff(app, view, input)),
  route(api.resetPileKey, ({ change, input }) => change((edit) => resetPileKey(edit, input.id))),
  route(api.deletePiles, ({ change, input }) => change((edit) => deletePiles(edit, input.ids))),
  route(api.revealAddress, ({ change, input }) => change((edit) => revealAddress(edit, input))),
  route(life.swapPile, ({ change, input }) => change((edit) => swapPile(edit, input))),
];
