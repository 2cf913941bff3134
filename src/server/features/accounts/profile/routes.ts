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
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { readUpload } from '../../../http/upload';
import { sessionIdOf } from '../../../kernel/actor';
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
  handlerRoute(getProfile, async ({ db }, { actor: { userId, roles } }) => {
    const user = found(await allUsers(db).where('users.id', '=', userId).executeTakeFirst());
    const links = await db
      .selectFrom('linkedAccounts')
      .selectAll()
      .where('userId', '=', userId)
      .orderBy('id')
      .execute();
    return { ...showUser(user, roles), links: links.map((link) => ({ ...link, linkedAt: isoOf(link.createdAtMs) })) };
  }),

  handlerRoute(
    editProfile,
    (_app, { input: { version, ...contact }, actor, change }) =>
      change(async (edit) => {
        const before = found(await findRecord(edit.tx, 'users', actor.userId));
        const { username, passwordHash } = before;
        await saveRecord(edit, 'users', { before, version, subject: username }, { ...contact, username, passwordHash });
        return null;
      }),
    SAVED,
  ),

  handlerRoute(
    setAvatar,
    async (_app, { request, actor, change }) => {
      const upload = await readUpload(request, { maxBytes: MAX_AVATAR_BYTES });
      if (!pictureType(upload.bytes)) {
        throw fieldRefusal('file', 'notAPicture', {
          zh: '须为 PNG、JPEG、GIF、WebP 或 AVIF 图片',
          en: 'Must be a PNG, JPEG, GIF, WebP or AVIF picture',
        });
      }
      return change(async ({ tx }) => {
        const { url } = await storeFile(tx, null, upload);
        await replaceAvatar(tx, actor.userId, url);
        return { avatar: url };
      });
    },
    SAVED,
  ),

  handlerRoute(clearAvatar, async (_app, { actor, change }) => {
    await change(({ tx }) => replaceAvatar(tx, actor.userId, null));
    return null;
  }),

  handlerRoute(listDevices, ({ db }, { input, actor }) => {
    const sessions = db
      .selectFrom('sessions')
      .selectAll()
      .select(sql<number>`(select max("issuedAtMs") from tokens where "sessionId" = sessions.id)`.as('renewedAtMs'))
      .where('userId', '=', actor.userId)
      .where('createdAtMs', '>', Date.now() - SESSION_LIFE_MS);
    return paginate(sessions, input, {
      newestFirst: [sql`id = ${sessionIdOf(actor)}`, 'id'],
      show: (row) => ({
        ...row,
        isCurrent: row.id === sessionIdOf(actor),
        signedInAt: isoOf(row.createdAtMs),
        renewedAt: isoOf(row.renewedAtMs),
      }),
    });
  }),

  handlerRoute(
    signOutDevices,
    (_app, { input, actor, change }) =>
      change(async ({ tx, audit }) => {
        const ended = await tx
          .deleteFrom('sessions')
          .where('userId', '=', actor.userId)
          .where('id', '!=', sessionIdOf(actor))
          .where(allOf(equals('id', input.id)))
          .returning('id')
          .execute();
        if (input.id) found(ended[0]);
        audit({ detail: { count: ended.length } });
        return null;
      }),
    { message: { zh: '已退出登录', en: 'Signed out' } },
  ),
];
