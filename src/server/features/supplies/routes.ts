import * as api from '../../../contract/supplies/supplies';
import { type Route, route } from '../../http/route';
import { deleteCaps, deleteSupplies, saveCap, saveSupply, storeMeter } from './edit';
import { getSupply, getSupplyLoads, listSupplies, listSupplyPiles } from './queries';
import { whatFits } from './what-fits';

export const supplyRoutes: Route[] = [
  route(api.listSupplies, ({ view, input }) => listSupplies(view, input)),
  route(api.getSupply, ({ view, input }) => getSupply(view, input.id)),
  route(api.listSupplyPiles, ({ view, input }) => listSupplyPiles(view, input)),
  route(api.getSupplyLoads, ({ view, input }) => getSupplyLoads(view, input)),
  route(api.replaySupply, ({ view, input, ended }) => whatFits(view, input, ended())),
  route(api.editSupply, ({ change, input }) => change((edit) => saveSupply(edit, input))),
  route(api.deleteSupplies, ({ change, input }) => change((edit) => deleteSupplies(edit, input.ids))),
  route(api.reportMeter, ({ app, actor, input }) => storeMeter(app, actor, input)),
  route(api.addCap, ({ change, input }) => change((edit) => saveCap(edit, input))),
  route(api.deleteCaps, ({ change, input }) => change((edit) => deleteCaps(edit, input.ids))),
];
