import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Instant, Nothing, requiredText, text } from '../kernel/fields';
import { listQuery, pageOf } from '../kernel/paging';

export const MIB = 1024 * 1024;
export const MAX_FILE_BYTES = 10 * MIB;
/** What one account may keep. */
export const FILE_QUOTA = { bytes: 500 * MIB, files: 5000 };

export const StoredFile = z.object({
  id: z.string(),
  name: z.string(),
  /** In bytes. */
  size: z.int(),
  /** A picture's own type, found from its content, or `application/octet-stream`. */
  type: z.string(),
  /** Relative to the console. It needs no token, so whoever is given it can read the file. */
  url: z.string(),
  createdAt: Instant,
});
export type StoredFile = z.infer<typeof StoredFile>;

export const uploadFile = endpoint({
  method: 'POST',
  path: '/file/upload',
  summary: 'Store a file',
  upload: { maxBytes: MAX_FILE_BYTES },
  returns: StoredFile,
});

export const listFiles = endpoint({
  method: 'GET',
  path: '/file/getList',
  summary: "The caller's uploads",
  personal: true,
  input: listQuery(['name', 'size', 'createdAt']).extend({ name: text(200).optional() }),
  returns: pageOf(StoredFile).extend({ usedBytes: z.int() }),
});

export const deleteFiles = endpoint({
  method: 'POST',
  path: '/file/doDelete',
  summary: "Delete some of the caller's uploads",
  personal: true,
  input: z.object({ ids: z.array(requiredText(64)).min(1).max(1000) }),
  returns: Nothing,
});
