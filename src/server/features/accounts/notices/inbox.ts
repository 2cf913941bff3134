import type * as api from '../../../../contract/accounts/notices';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { Text } from '../../../../contract/kernel/text';
import { userIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { isoOf } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The actor's own notices, newest first, each as HTML. */
export async function listNotices({ db, actor, language }: View): Promise<OutputOf<typeof api.listNotices>> {
  const rows = await db
    .selectFrom('notices')
    .innerJoin('users', 'users.id', 'notices.userId')
    .selectAll('notices')
    .select('users.email')
    .where('userId', '=', userIdOf(actor))
    .orderBy('notices.atMs', 'desc')
    .orderBy('notices.id', 'desc')
    .execute();
  const list = rows.map(({ id, kind, text, link, email, atMs }) => {
    const words = escapeHtml((JSON.parse(text) as Text)[language]);
    const notice = link ? `<a href="#${escapeHtml(link)}">${words}</a>` : words;
    return { id, kind, notice, email: email ?? '', image: '', at: isoOf(atMs) };
  });
  return { list, total: list.length };
}

export async function clearNotices({ tx, actor }: Change): Promise<void> {
  await tx.deleteFrom('notices').where('userId', '=', userIdOf(actor)).execute();
}
