import { sql } from 'kysely';
import {
  clearAvatar,
  editProfile,
  getProfile,
  listDevices,
  MAX_AVATAR_BYTES,
  setAvatar,
  signOutDevices,
} from '../../../../contract/accounts/profile';
import { type Route, route } from '../../../http/route';
import { readUpload } from '../../../http/upload';
import { isoOf, paginate } from '../../../kernel/lists';
import { findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found } from '../../../kernel/refusal';
import { allOf, equals } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { pictureType, storeFile } from '../../files/store';
import { SESSION_LIFE_MS } from '../sign-in/tokens';
import { allUsers, deleteAvatar, showUser } from '../users/queries';

const SAVED = { message: { zh: '保存成功', en: 'Saved' } };

async function replaceAvatar(tx: Db, userId: number, avatar: string | null): Promise<void> {
  await deleteAvatar(tx, found(await findRecord(tx, 'users', userId)));
  await tx.updateTable('users').set({ avatar }).where('id', '=', userId).execute();
}

export const profileRoutes: Route[] = [
  route(getProfile, async ({ db }, { caller: { userId, roles } }) => {
    const user = found(await allUsers(db).where('users.id', '=', userId).executeTakeFirst());
    const links = await db
      .selectFrom('linkedAccounts')
      .selectAll()
      .where('userId', '=', userId)
      .orderBy('id')
      .execute();
    return { ...showUser(user, roles), links: links.map((link) => ({ ...link, linkedAt: isoOf(link.createdAtMs) })) };
  }),

  route(
    editProfile,
    (_app, { input: { version, ...contact }, caller, change }) =>
      change(async (edit) => {
        const before = found(await findRecord(edit.tx, 'users', caller.userId));
        const { username, passwordHash } = before;
        await saveRecord(edit, 'users', { before, version, subject: username }, { ...contact, username, passwordHash });
        return null;
      }),
    SAVED,
  ),

  route(
    setAvatar,
    async (_app, { request, caller, change }) => {
      const upload = await readUpload(request, { maxBytes: MAX_AVATAR_BYTES });
      if (!pictureType(upload.bytes)) {
        throw fieldRefusal('file', {
          zh: '须为 PNG、JPEG、GIF、WebP 或 AVIF 图片',
          en: 'Must be a PNG, JPEG, GIF, WebP or AVIF picture',
        });
      }
      return change(async ({ tx }) => {
        const { url } = await storeFile(tx, null, upload);
        await replaceAvatar(tx, caller.userId, url);
        return { avatar: url };
      });
    },
    SAVED,
  ),

  route(clearAvatar, async (_app, { caller, change }) => {
    await change(({ tx }) => replaceAvatar(tx, caller.userId, null));
    return null;
  }),

  route(listDevices, ({ db }, { input, caller }) => {
    const sessions = db
      .selectFrom('sessions')
      .selectAll()
      .select(sql<number>`(select max("issuedAtMs") from tokens where "sessionId" = sessions.id)`.as('renewedAtMs'))
      .where('userId', '=', caller.userId)
      .where('createdAtMs', '>', Date.now() - SESSION_LIFE_MS);
    return paginate(sessions, input, {
      newestFirst: [sql`id = ${caller.sessionId}`, 'id'],
      show: (row) => ({
        ...row,
        isCurrent: row.id === caller.sessionId,
        signedInAt: isoOf(row.createdAtMs),
        renewedAt: isoOf(row.renewedAtMs),
      }),
    });
  }),

  route(
    signOutDevices,
    (_app, { input, caller, change }) =>
      change(async ({ tx, note }) => {
        const ended = await tx
          .deleteFrom('sessions')
          .where('userId', '=', caller.userId)
          .where('id', '!=', caller.sessionId)
          .where(allOf(equals('id', input.id)))
          .returning('id')
          .execute();
        if (input.id) found(ended[0]);
        note({ detail: { count: ended.length } });
        return null;
      }),
    { message: { zh: '已退出登录', en: 'Signed out' } },
  ),
];
