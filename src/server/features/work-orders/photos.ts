import type { Terms } from '../../../contract/clients/terms';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-orders';
import { MAX_PHOTOS, PhotoFields } from '../../../contract/work-orders/work-orders';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { validate } from '../../kernel/validate';
import type { Db } from '../../platform/db/database';
import { deleteStoredFiles, demandPicture, storeFile } from '../files/store';
import { termsOfWork } from './extras';
import { findOpen, findWorkOrder } from './store';

/** Files a photo under the work order's present stage. */
export async function addPhoto(
  { tx, actor, atMs, audit }: Change,
  { fields, bytes }: Omit<Upload, 'name'>,
): Promise<void> {
  const { id, slot, uploadKey } = validate(PhotoFields, fields);
  demandPicture(bytes, { zh: '请上传 JPEG、PNG 或 WebP 照片', en: 'Send a JPEG, PNG or WebP photo' });
  refuseClients(actor);
  const order = await findWorkOrder(tx, actor, id);
  const { stage } = order;
  if (stage === 'cancelled')
    throw new Refusal(409, 'workOrderEnded', { zh: '此工单已取消', en: 'This work order was cancelled' });
  const photos = await tx.selectFrom('workOrderPhotos').select('uploadKey').where('workOrderId', '=', id).execute();
  if (photos.some((photo) => photo.uploadKey === uploadKey)) return;
  if (slot) checkSlot('slot', await termsOfWork(tx, order), slot);
  if (photos.length >= MAX_PHOTOS) {
    const text = { zh: `每张工单最多 ${MAX_PHOTOS} 张照片`, en: `A work order keeps at most ${MAX_PHOTOS} photos` };
    throw fieldRefusal('file', 'limitReached', text, 413);
  }
  // The file belongs to the work order, not to an account. Its own name is dropped, as it may be a person's.
  const file = await storeFile(tx, null, { name: `work-order-${id}`, bytes }, atMs);
  await tx.insertInto('workOrderPhotos').values({ workOrderId: id, stage, slot, uploadKey, fileId: file.id }).execute();
  audit({ subject: `#${id}` });
}

export async function removePhoto(change: Change, { id, photoId }: Given<typeof api.removePhoto>): Promise<void> {
  refuseClients(change.actor);
  const { stage } = await findOpen(change, id);
  if (stage === 'acceptance' && change.actor.firmId !== null)
    throw new Refusal(409, 'stepNotAllowed', {
      zh: '工单正在审核，不能删除照片',
      en: 'A photo cannot be deleted while the work is in review',
    });
  const photo = change.tx.selectFrom('workOrderPhotos').select('fileId').where('id', '=', photoId);
  const { fileId } = found(await photo.where('workOrderId', '=', id).executeTakeFirst());
  await deleteStoredFiles(change.tx, [fileId]);
  change.audit({ subject: `#${id}` });
}

export function checkSlot(field: string, { photoSlots }: Terms, slot: string): void {
  if (!photoSlots.includes(slot))
    throw fieldRefusal(field, 'unknownRecord', {
      zh: `此工单不要求“${slot}”这张照片`,
      en: `This work order asks for no photo called "${slot}"`,
    });
}

export async function missingPhotos(db: Db, workOrderId: number, { photoSlots }: Terms): Promise<string[]> {
  const good = await db
    .selectFrom('workOrderPhotos')
    .select('slot')
    .where('workOrderId', '=', workOrderId)
    .where('isReturned', '=', 0)
    .execute();
  return photoSlots.filter((name) => !good.some(({ slot }) => slot === name));
}

export async function demandPhotos(db: Db, workOrderId: number, terms: Terms): Promise<void> {
  const missing = await missingPhotos(db, workOrderId, terms);
  if (missing.length)
    throw new Refusal(409, 'photosMissing', {
      zh: `还缺这些照片：${missing.join('、')}`,
      en: `These photos are missing: ${missing.join(', ')}`,
    });
}
