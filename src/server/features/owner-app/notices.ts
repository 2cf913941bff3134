import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/owner-app/account';
import type { NoticeKind } from '../../../contract/owner-app/account';
import { ownerIdOf } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { queueMessages } from '../../platform/outbox/queue';
import { appRules } from './rules';
import { liveSessions, newSecret } from './sessions';
import { WECHAT_CHANNEL } from './wechat';

export interface OwnerNotice {
  kind: NoticeKind;
  /** Without it, the notice is told however like an earlier one it is. */
  about?: string;
  /** It begins with what happened, because WeChat shows only its first 20 characters. */
  text: Text;
  link: string;
}

/** Tells a customer who uses the app, unless they have switched this kind off. */
export async function tellOwner(
  tx: Db,
  ownerId: number,
  { kind, about = newSecret(9), text, link }: OwnerNotice,
): Promise<void> {
  const user = await tx.selectFrom('appUsers').select('mutedNotices').where('ownerId', '=', ownerId).executeTakeFirst();
  if (!user || JSON.parse(user.mutedNotices).includes(kind) || !(await appRules(tx)).isOn) return;
  const atMs = Date.now();
  const insert = tx.insertInto('ownerNotices').values({ ownerId, kind, about, link, atMs, text: JSON.stringify(text) });
  const notice = await insert
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!notice) return;
  const bound = await liveSessions(tx).where('ownerId', '=', ownerId).where('openid', 'is not', null).execute();
  const message = { channel: WECHAT_CHANNEL, event: kind, payload: { noticeId: notice.id } };
  await queueMessages(
    tx,
    bound.map(({ id }) => ({ ...message, recipient: String(id) })),
    atMs,
  );
}

export function listOwnerNotices(
  { db, actor, language }: View,
  input: Given<typeof api.notices>,
): Promise<OutputOf<typeof api.notices>> {
  return paginate(db.selectFrom('ownerNotices').selectAll().where('ownerId', '=', ownerIdOf(actor)), input, {
    newestFirst: ['id'],
    show: (row) => ({
      ...row,
      text: JSON.parse(row.text)[language],
      path: row.link,
      at: isoOf(row.atMs),
      isRead: !!row.isRead,
    }),
  });
}

export function markNoticesRead({ commit }: Core, ownerId: number, throughId: number): Promise<unknown> {
  return commit(
    (tx) =>
      tx
        .updateTable('ownerNotices')
        .set({ isRead: 1 })
        .where('ownerId', '=', ownerId)
        .where('id', '<=', throughId)
        .execute(),
    NO_PILES,
  );
}
