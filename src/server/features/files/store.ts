import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { FILE_QUOTA, MIB, type StoredFile } from '../../../contract/files/files';
import type { Text } from '../../../contract/kernel/text';
import { isoOf } from '../../kernel/lists';
import { fieldRefusal } from '../../kernel/refusal';
import type { Upload } from '../../kernel/upload';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

/** How each picture starts, in hexadecimal. SVG is not among them, because it can hold scripts. */
const PICTURES: Record<string, RegExp> = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  'image/avif': /^.{8}6674797061766966/,
};

function pictureType(bytes: Buffer): string | undefined {
  const start = bytes.subarray(0, 12).toString('hex');
  return Object.keys(PICTURES).find((type) => PICTURES[type]?.test(start));
}

/** Refuses an upload that is not a picture, in the words of the form that took it. */
export function demandPicture(bytes: Buffer, text: Text): void {
  if (!pictureType(bytes)) throw fieldRefusal('file', 'notAPicture', text);
}

export function fileUrl(id: string): string {
  return `files/${id}`;
}

export function showFile(row: Omit<Row<'files'>, 'bytes' | 'userId'>): StoredFile {
  return { ...row, url: fileUrl(row.id), createdAt: isoOf(row.createdAtMs) };
}

export function usageOf(db: Db, userId: number): Promise<{ files: number; bytes: number }> {
  return db
    .selectFrom('files')
    .select([sql<number>`count(*)`.as('files'), sql<number>`coalesce(sum(size), 0)`.as('bytes')])
    .where('userId', '=', userId)
    .executeTakeFirstOrThrow();
}

/** Stores a file against an account's quota. With no account, whatever refers to the file must delete it. */
export async function storeFile(
  tx: Db,
  userId: number | null,
  { name, bytes }: Omit<Upload, 'fields'>,
  createdAtMs = Date.now(),
): Promise<StoredFile> {
  const used = userId === null ? undefined : await usageOf(tx, userId);
  if (used && (used.files >= FILE_QUOTA.files || used.bytes + bytes.length > FILE_QUOTA.bytes)) {
    const [size, files] = [`${FILE_QUOTA.bytes / MIB} MiB`, FILE_QUOTA.files];
    const text = {
      zh: `每个账号最多保存 ${size}、${files} 个文件，请先在个人中心删除一些`,
      en: `An account keeps at most ${size} in ${files} files. Delete some in the personal centre first`,
    };
    throw fieldRefusal('file', 'quotaFull', text, 413);
  }
  const type = pictureType(bytes) ?? 'application/octet-stream';
  const file = { id: randomBytes(20).toString('hex'), name, type, size: bytes.length, createdAtMs };
  await tx
    .insertInto('files')
    .values({ ...file, userId, bytes })
    .execute();
  return showFile(file);
}

/** For the feature whose records refer to these files. It checks no rights, and skips ids that are not stored. */
export async function deleteStoredFiles(tx: Db, ids: string[]): Promise<void> {
  if (ids.length) await tx.deleteFrom('files').where(among('id', ids)).execute();
}
