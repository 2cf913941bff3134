import { sql } from 'kysely';
import { MAX_FILE_BYTES } from '../../../contract/files/files';
import { ById } from '../../../contract/kernel/fields';
import {
  addPhoto,
  editWorkRules,
  getWorkOrder,
  getWorkRules,
  listWorkers,
  listWorkOrders,
  MAX_PHOTOS,
  removePhoto,
  revealSite,
} from '../../../contract/work-orders/work-orders';
import { validate } from '../../http/input';
import { type Route, route } from '../../http/route';
import { readUpload } from '../../http/upload';
import { pageFrom, paginate } from '../../kernel/lists';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { maySee } from '../accounts/rights';
import { pictureType, storeFile } from '../files/store';
import { explainWorkOrder } from './detail';
import { workersOf } from './dispatching';
import { showWorkOrder, visibleWorkOrders, workOrderFilters } from './queries';
import { saveWorkRules, workRules } from './rules';
import { findOpen, findWorkOrder } from './store';

export const workOrderRoutes: Route[] = [
  route(listWorkOrders, ({ db }, { input, caller }) =>
    paginate(visibleWorkOrders(db, caller).where(workOrderFilters(input, caller)), input, {
      sorting: {
        id: 'workOrders.id',
        deadlineAt: 'deadlineAtMs',
        createdAt: 'workOrders.createdAtMs',
        endedAt: 'endedAtMs',
      },
      newestFirst: [sql`"endedAtMs" is null`, 'workOrders.id'],
      show: showWorkOrder,
    }),
  ),

  route(getWorkOrder, async ({ db, zone }, { input, caller }) =>
    explainWorkOrder(db, zone, await findWorkOrder(db, caller, input.id)),
  ),

  route(listWorkers, async ({ db }, { input, caller }) => {
    const workers = maySee(caller, input.departmentId) ? await workersOf(db, input.departmentId) : [];
    const sought = input.name?.toLowerCase() ?? '';
    return pageFrom(
      workers.filter(({ username }) => username.toLowerCase().includes(sought)),
      input,
    );
  }),

  route(revealSite, (_app, { input: { id, reason }, caller, change }) =>
    change(({ tx, note }) => {
      note({ subject: `#${id}`, detail: { reason } });
      return findWorkOrder(tx, caller, id);
    }),
  ),

  route(
    addPhoto,
    async (_app, { request, caller, change }) => {
      const { fields, bytes } = await readUpload(request, { maxBytes: MAX_FILE_BYTES });
      const { id } = validate(ById, fields);
      if (!pictureType(bytes)) {
        throw fieldRefusal('file', { zh: '请上传 JPEG、PNG 或 WebP 照片', en: 'Send a JPEG, PNG or WebP photo' });
      }
      return change(async ({ tx, note }) => {
        const { stage } = await findWorkOrder(tx, caller, id);
        if (stage === 'cancelled') throw new Refusal(409, { zh: '此工单已取消', en: 'This work order was cancelled' });
        const photos = await tx.selectFrom('workOrderPhotos').select('id').where('workOrderId', '=', id).execute();
        if (photos.length >= MAX_PHOTOS) {
          const text = {
            zh: `每张工单最多 ${MAX_PHOTOS} 张照片`,
            en: `A work order keeps at most ${MAX_PHOTOS} photos`,
          };
          throw fieldRefusal('file', text, 413);
        }
        // It belongs to the work order, not to an account. Its own name may be a person's.
        const file = await storeFile(tx, null, { name: `work-order-${id}`, bytes });
        await tx.insertInto('workOrderPhotos').values({ workOrderId: id, stage, fileId: file.id }).execute();
        note({ subject: `#${id}` });
        return null;
      });
    },
    { message: { zh: '上传成功', en: 'Uploaded' } },
  ),

  route(removePhoto, (_app, { input: { id, photoId }, caller, change }) =>
    change(async ({ tx, note }) => {
      await findOpen({ tx, caller }, id);
      const photo = tx.selectFrom('workOrderPhotos').select('fileId').where('id', '=', photoId);
      const { fileId } = found(await photo.where('workOrderId', '=', id).executeTakeFirst());
      await tx.deleteFrom('files').where('id', '=', fileId).execute();
      note({ subject: `#${id}` });
      return null;
    }),
  ),

  route(getWorkRules, ({ db }) => workRules(db)),

  route(
    editWorkRules,
    (_app, { input, change }) =>
      change(async ({ tx, note }) => {
        await saveWorkRules(tx, input);
        note({ detail: input });
        return null;
      }),
    { touches: ['pileTimeline'] },
  ),
];
