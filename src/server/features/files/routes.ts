import * as api from '../../../contract/files/files';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { listFiles } from './queries';
import { deleteUploads, saveUpload } from './uploads';

export const fileRoutes: Route[] = [
  route(api.uploadFile, ({ change, upload }) => upload().then((file) => change((edit) => saveUpload(edit, file))), {
    message: { zh: '上传成功', en: 'Uploaded' },
  }),
  route(api.listFiles, ({ view, input }) => listFiles(view, input)),
  route(api.deleteFiles, ({ change, input }) => change((edit) => deleteUploads(edit, input.ids))),
];
