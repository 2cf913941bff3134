import { MAX_FILE_BYTES, MIB, type StoredFile, uploadFile } from '../../../../contract/files/files';
import { type CallOptions, call } from '../../../kit/api/client';
import { say } from '../../../kit/text';

export const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
export const MAX_FILE_MIB = MAX_FILE_BYTES / MIB;

/** Stores a file, or throws the reason for the caller to show. One that is too large is refused before it is sent. */
export async function upload(file: File, options?: CallOptions): Promise<StoredFile> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(say({ zh: `文件不能超过 ${MAX_FILE_MIB} MiB`, en: `A file must be at most ${MAX_FILE_MIB} MiB` }));
  const form = new FormData();
  form.append('file', file);
  return call(uploadFile, form, { ...options, quiet: true });
}
