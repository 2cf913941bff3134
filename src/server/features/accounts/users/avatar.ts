import { userIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { findRecord } from '../../../kernel/records';
import { found } from '../../../kernel/refusal';
import type { Upload } from '../../../kernel/upload';
import type { Db, Row } from '../../../platform/db/database';
import { deleteStoredFiles, demandPicture, storeFile } from '../../files/store';

export async function deleteAvatar(tx: Db, { avatar }: Row<'users'>): Promise<void> {
  const fileId = avatar?.split('/').at(-1);
  if (fileId) await deleteStoredFiles(tx, [fileId]);
}

async function replaceAvatar(tx: Db, userId: number, avatar: string | null): Promise<void> {
  await deleteAvatar(tx, found(await findRecord(tx, 'users', userId)));
  await tx.updateTable('users').set({ avatar }).where('id', '=', userId).execute();
}

export async function setAvatar({ tx, actor }: Change, upload: Upload): Promise<{ avatar: string }> {
  demandPicture(upload.bytes, {
    zh: '须为 PNG、JPEG、GIF、WebP 或 AVIF 图片',
    en: 'Must be a PNG, JPEG, GIF, WebP or AVIF picture',
  });
  // Stored under no account, so that it is neither listed among the uploads nor counted against their quota.
  const { url } = await storeFile(tx, null, upload);
  await replaceAvatar(tx, userIdOf(actor), url);
  return { avatar: url };
}

export function clearAvatar({ tx, actor }: Change): Promise<void> {
  return replaceAvatar(tx, userIdOf(actor), null);
}
