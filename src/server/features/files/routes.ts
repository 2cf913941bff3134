import { deleteFiles, listFiles, MAX_FILE_BYTES, uploadFile } from '../../../contract/files/files';
import { type Route, route } from '../../http/route';
import { readUpload } from '../../http/upload';
import { paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { allOf, contains } from '../../platform/db/conditions';
import { showFile, storeFile, usageOf } from './store';

export const fileRoutes: Route[] = [
  route(
    uploadFile,
    async (_app, { request, caller, change }) => {
      const upload = await readUpload(request, { maxBytes: MAX_FILE_BYTES });
      return change(async ({ tx, note }) => {
        const file = await storeFile(tx, caller.userId, upload);
        // Its id is a secret, and its name may be a person's.
        note({ detail: { type: file.type, size: file.size } });
        return file;
      });
    },
    { message: { zh: '上传成功', en: 'Uploaded' } },
  ),

  route(listFiles, async ({ db }, { input, caller }) => {
    const own = db
      .selectFrom('files')
      .select(['id', 'name', 'type', 'size', 'createdAtMs'])
      .where('userId', '=', caller.userId)
      .where(allOf(input.name && contains('name', input.name)));
    const page = await paginate(own, input, {
      sorting: { name: 'name', size: 'size', createdAt: 'createdAtMs' },
      newestFirst: ['createdAtMs', 'id'],
      show: showFile,
    });
    return { ...page, usedBytes: (await usageOf(db, caller.userId)).bytes };
  }),

  route(deleteFiles, (_app, { input, caller, change }) =>
    change(async ({ tx, note }) => {
      for (const id of new Set(input.ids)) {
        const own = tx.deleteFrom('files').where('id', '=', id).where('userId', '=', caller.userId);
        note({ detail: found(await own.returning(['type', 'size']).executeTakeFirst()) });
      }
      return null;
    }),
  ),
];
