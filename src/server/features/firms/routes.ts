import * as staff from '../../../contract/firms/electricians';
import * as api from '../../../contract/firms/firms';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteFirms, saveFirm, saveRateCard } from './edit';
import { deleteElectricians, listElectricians, saveElectrician } from './electricians';
import { listFirmChoices, listFirms } from './queries';

export const firmRoutes: Route[] = [
  route(api.listFirms, ({ view, input }) => listFirms(view, input)),
  route(api.listFirmChoices, ({ view }) => listFirmChoices(view)),
  route(api.editFirm, ({ change, input }) => change((edit) => saveFirm(edit, input))),
  route(api.editRateCard, ({ change, input }) => change((edit) => saveRateCard(edit, input))),
  route(api.deleteFirms, ({ change, input }) => change((edit) => deleteFirms(edit, input.ids))),
  route(staff.listElectricians, ({ view, input }) => listElectricians(view, input)),
  route(staff.editElectrician, ({ change, input }) => change((edit) => saveElectrician(edit, input))),
  route(staff.deleteElectricians, ({ change, input }) => change((edit) => deleteElectricians(edit, input.ids))),
];
