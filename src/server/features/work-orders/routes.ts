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
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { readUpload } from '../../http/upload';
import { maySee } from '../../kernel/actor';
import { pageFrom, paginate } from '../../kernel/lists';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { validate } from '../../kernel/validate';
import { pictureType, storeFile } from '../files/store';
import { explainWorkOrder } from './detail';
import { workersOf } from './dispatching';
import { showWorkOrder, visibleWorkOrders, workOrderFilters } from './queries';
import { saveWorkRules, workRules } from './rules';
import { findOpen, findWorkOrder } from './store';

export const workOrderRoutes: Route[] = [
  handlerRoute(listWorkOrders, ({ db }, { input, actor }) =>
    paginate(visibleWorkOrders(db, actor).where(workOrderFilters(input, actor)), input, {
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

  handlerRoute(getWorkOrder, async ({ db, zone }, { input, actor }) =>
    explainWorkOrder(db, zone, await findWorkOrder(db, actor, input.id)),
  ),

  handlerRoute(listWorkers, async ({ db }, { input, actor }) => {
    const workers = maySee(actor, input.departmentId) ? await workersOf(db, input.departmentId) : [];
    const sought = input.name?.toLowerCase() ?? '';
    return pageFrom(
      workers.filter(({ username }) => username.toLowerCase().includes(sought)),
      input,
    );
  }),

  handlerRoute(revealSite, (_app, { input: { id, reason }, actor, change }) =>
    change(({ tx, audit }) => {
      audit({ subject: `#${id}`, detail: { reason } });
      return findWorkOrder(tx, actor, id);
    }),
  ),

  handlerRoute(
    addPhoto,
    async (_app, { request, actor, change }) => {
      const { fields, bytes } = await readUpload(request, { maxBytes: MAX_FILE_BYTES });
      const { id } = validate(ById, fields);
      if (!pictureType(bytes)) {
        throw fieldRefusal('file', 'notAPicture', {
          zh: '请上传 JPEG、PNG 或 WebP 照片',
          en: 'Send a JPEG, PNG or WebP photo',
        });
      }
      return change(async ({ tx, audit }) => {
        const { stage } = await findWorkOrder(tx, actor, id);
        if (stage === 'cancelled')
          throw new Refusal(409, 'workOrderEnded', { zh: '此工单已取消', en: 'This work order was cancelled' });
        const photos = await tx.selectFrom('workOrderPhotos').select('id').where('workOrderId', '=', id).execute();
        if (photos.length >= MAX_PHOTOS) {
          const text = {
            zh: `每张工单最多 ${MAX_PHOTOS} 张照片`,
            en: `A work order keeps at most ${MAX_PHOTOS} photos`,
          };
          throw fieldRefusal('file', 'limitReached', text, 413);
        }
        // It belongs to the work order, not to an account. Its own name may be a person's.
        const file = await storeFile(tx, null, { name: `work-order-${id}`, bytes });
        await tx.insertInto('workOrderPhotos').values({ workOrderId: id, stage, fileId: file.id }).execute();
        audit({ subject: `#${id}` });
        return null;
      });
    },
    { message: { zh: '上传成功', en: 'Uploaded' } },
  ),

  handlerRoute(removePhoto, (_app, { input: { id, photoId }, actor, change }) =>
    change(async ({ tx, audit }) => {
      await findOpen({ tx, actor }, id);
      const photo = tx.selectFrom('workOrderPhotos').select('fileId').where('id', '=', photoId);
      const { fileId } = found(await photo.where('workOrderId', '=', id).executeTakeFirst());
      await tx.deleteFrom('files').where('id', '=', fileId).execute();
      audit({ subject: `#${id}` });
      return null;
    }),
  ),

  handlerRoute(getWorkRules, ({ db }) => workRules(db)),

  handlerRoute(
    editWorkRules,
    (_app, { input, change }) =>
      change(async ({ tx, audit }) => {
        await saveWorkRules(tx, input);
        audit({ detail: input });
        return null;
      }),
    { touches: ['pileTimeline'] },
  ),
];
