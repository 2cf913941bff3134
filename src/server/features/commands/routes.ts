import * as bulk from '../../../contract/commands/bulk';
import * as api from '../../../contract/commands/commands';
import * as maintenance from '../../../contract/commands/maintenance';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getAbilities } from './abilities';
import { cancelBulkJob, startBulkJob } from './bulk/edit';
import { getBulkJob, listBulkJobs, listBulkResults } from './bulk/queries';
import type { CommandKinds } from './kind';
import { getUpkeep, listFileTransfers, listPileSettings } from './maintenance/queries';
import { listCommands } from './queries';
import { sendCommand } from './send';

export function commandRoutes(kinds: CommandKinds): Route[] {
  return [
    route(api.sendCommand, ({ change, input }) => change((edit) => sendCommand(edit, kinds, input))),
    route(api.listCommands, ({ view, input }) => listCommands(view, input)),
    route(api.getAbilities, ({ view, input }) => getAbilities(view, input.pileId)),
    route(bulk.startBulkJob, ({ change, input }) => change((edit) => startBulkJob(edit, input))),
    route(bulk.cancelBulkJob, ({ change, input }) => change((edit) => cancelBulkJob(edit, input.id))),
    route(bulk.listBulkJobs, ({ view, input }) => listBulkJobs(view, input)),
    route(bulk.getBulkJob, ({ view, input }) => getBulkJob(view, input.id)),
    route(bulk.listBulkResults, ({ view, input }) => listBulkResults(view, input)),
    route(maintenance.getUpkeep, ({ view, input }) => getUpkeep(view, input.pileId)),
    route(maintenance.listPileSettings, ({ view, input }) => listPileSettings(view, input)),
    route(maintenance.listFileTransfers, ({ view, input }) => listFileTransfers(view, input)),
  ];
}
