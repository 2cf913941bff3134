import type { StoredFile } from '../../../contract/files/files';
import { userIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { found } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { storeFile } from './store';

export async function saveUpload({ tx, actor, audit }: Change, upload: Upload): Promise<StoredFile> {
  const file = await storeFile(tx, userIdOf(actor), upload);
  // The log gets neither the file's id, which is a secret, nor its name, which may be a person's.
  audit({ detail: { type: file.type, size: file.size } });
  return file;
}

/** Deletes files that the actor uploaded. Anyone else's answers 404. */
export async function deleteUploads({ tx, actor, audit }: Change, ids: string[]): Promise<void> {
  for (const id of new Set(ids)) {
    const own = tx.deleteFrom('files').where('id', '=', id).where('userId', '=', userIdOf(actor));
    audit({ detail: found(await own.returning(['type', 'size']).executeTakeFirst()) });
  }
}
