import * as api from '../../../contract/stock/stock';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteDevices, moveDevices, receiveDevices, saveDevice, setDeviceState } from './edit';
import { listDeviceMoves, listStock } from './queries';

export const stockRoutes: Route[] = [
  route(api.listStock, ({ view, input }) => listStock(view, input)),
  route(api.listDeviceMoves, ({ view, input }) => listDeviceMoves(view, input)),
  route(api.receiveDevices, ({ change, input }) => change((edit) => receiveDevices(edit, input))),
  route(api.editDevice, ({ change, input }) => change((edit) => saveDevice(edit, input))),
  route(api.moveDevices, ({ change, input }) => change((edit) => moveDevices(edit, input))),
  route(api.setDeviceState, ({ change, input }) => change((edit) => setDeviceState(edit, input))),
  route(api.deleteDevices, ({ change, input }) => change((edit) => deleteDevices(edit, input.ids))),
];
