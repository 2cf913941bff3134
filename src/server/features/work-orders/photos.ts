import type { Given } from '../../../contract/kernel/endpoint';
import { ById } from '../../../contract/kernel/fields';
import type * as api from '../../../contract/work-orders/work-orders';
import { MAX_PHOTOS } from '../../../contract/work-orders/work-orders';
import type { Change } from '../../kernel/change';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { validate } from '../../kernel/validate';
import { deleteStoredFiles, demandPicture, storeFile } from '../files/store';
import { findOpen, findWorkOrder } from './store';

/** Files a photo under the work order's present stage. */
export async function addPhoto(
  { tx, actor, atMs, audit }: Change,
  { fields, bytes }: Omit<Upload, 'name'>,
): Promise<void> {
  const { id } = validate(ById, fields);
  demandPicture(bytes, { zh: '请上传 JPEG、PNG 或 WebP 照片', en: 'Send a JPEG, PNG or WebP photo' });
  const { stage } = await findWorkOrder(tx, actor, id);
  if (stage === 'cancelled')
    throw new Refusal(409, 'workOrderEnded', { zh: '此工单已取消', en: 'This work order was cancelled' });
  const photos = await tx.selectFrom('workOrderPhotos').select('id').where('workOrderId', '=', id).execute();
  if (photos.length >= MAX_PHOTOS) {
    const text = { zh: `每张工单最多 ${MAX_PHOTOS} 张照片`, en: `A work order keeps at most ${MAX_PHOTOS} photos` };
    throw fieldRefusal('file', 'limitReached', text, 413);
  }
  // The file belongs to the work order, not to an account. Its own name is dropped, as it may be a person's.
  const file = await storeFile(tx, null, { name: `work-order-${id}`, bytes }, atMs);
  await tx.insertInto('workOrderPhotos').values({ workOrderId: id, stage, fileId: file.id }).execute();
  audit({ subject: `#${id}` });
}

export async function removePhoto(change: Change, { id, photoId }: Given<typeof api.removePhoto>): Promise<void> {
  await findOpen(change, id);
  const photo = change.tx.selectFrom('workOrderPhotos').select('fileId').where('id', '=', photoId);
  const { fileId } = found(await photo.where('workOrderId', '=', id).executeTakeFirst());
  await deleteStoredFiles(change.tx, [fileId]);
  change.audit({ subject: `#${id}` });
}
