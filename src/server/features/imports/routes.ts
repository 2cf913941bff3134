import { IMPORT_KINDS, type ImportKind } from '../../../contract/imports/import-fields';
import * as api from '../../../contract/imports/imports';
import * as prices from '../../../contract/imports/prices';
import { type Call, type Route, route } from '../../http/route';
import { getImport, listImportRemarks, listImports } from './history';
import { type ImportRequest, previewImport, runImport, startImport } from './import-file';
import { takeImportKeys } from './keys';
import { importPrices, previewPriceImport } from './prices/import-prices';
import type { ImportQueue } from './queue';

function uploadRoutes(queue: ImportQueue, kind: ImportKind): Route[] {
  const requestOf = ({ upload, ended }: Pick<Call, 'upload' | 'ended'>): ImportRequest => ({
    kind,
    queue,
    receiveFile: upload,
    callerGone: ended(),
  });
  return [
    route(api.IMPORTS[kind].preview, (call) => previewImport(call.view, requestOf(call))),
    route(api.IMPORTS[kind].run, (call) => runImport(call.app, call.view, requestOf(call))),
    route(api.IMPORTS[kind].start, (call) => startImport(call.app, call.view, requestOf(call))),
  ];
}

export function importRoutes(queue: ImportQueue): Route[] {
  return [
    ...IMPORT_KINDS.flatMap((kind) => uploadRoutes(queue, kind)),
    route(prices.previewPriceImport, ({ view, upload, ended }) =>
      previewPriceImport(view, { queue, receiveFile: upload, callerGone: ended() }),
    ),
    route(prices.importPrices, ({ app, view, upload, ended }) =>
      importPrices(app, view, { queue, receiveFile: upload, callerGone: ended() }),
    ),
    route(api.listImports, ({ view, input }) => listImports(view, input)),
    route(api.getImport, ({ view, input }) => getImport(view, input.id)),
    route(api.listImportRemarks, ({ view, input }) => listImportRemarks(view, input)),
    route(api.takeImportKeys, ({ change, input }) => change((edit) => takeImportKeys(edit, input.id))),
  ];
}
