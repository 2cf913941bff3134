import { deleteFiles, listFiles, MAX_FILE_BYTES, uploadFile } from '../../../contract/files/files';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { readUpload } from '../../http/upload';
import { paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { allOf, contains } from '../../platform/db/conditions';
import { showFile, storeFile, usageOf } from './store';

export const fileRoutes: Route[] = [
  handlerRoute(
    uploadFile,
    async (_app, { request, actor, change }) => {
      const upload = await readUpload(request, { maxBytes: MAX_FILE_BYTES });
      return change(async ({ tx, audit }) => {
        const file = await storeFile(tx, actor.userId, upload);
        // Its id is a secret, and its name may be a person's.
        audit({ detail: { type: file.type, size: file.size } });
        return file;
      });
    },
    { message: { zh: '上传成功', en: 'Uploaded' } },
  ),

  handlerRoute(listFiles, async ({ db }, { input, actor }) => {
    const own = db
      .selectFrom('files')
      .select(['id', 'name', 'type', 'size', 'createdAtMs'])
      .where('userId', '=', actor.userId)
      .where(allOf(input.name && contains('name', input.name)));
    const page = await paginate(own, input, {
      sorting: { name: 'name', size: 'size', createdAt: 'createdAtMs' },
      newestFirst: ['createdAtMs', 'id'],
      show: showFile,
    });
    return { ...page, usedBytes: (await usageOf(db, actor.userId)).bytes };
  }),

  handlerRoute(deleteFiles, (_app, { input, actor, change }) =>
    change(async ({ tx, audit }) => {
      for (const id of new Set(input.ids)) {
        const own = tx.deleteFrom('files').where('id', '=', id).where('userId', '=', actor.userId);
        audit({ detail: found(await own.returning(['type', 'size']).executeTakeFirst()) });
      }
      return null;
    }),
  ),
];
