import { clearNotices, listNotices } from '../../../../contract/accounts/notices';
import type { Text } from '../../../../contract/kernel/text';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { isoOf } from '../../../kernel/lists';

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const noticeRoutes: Route[] = [
  handlerRoute(listNotices, async ({ db }, { actor, language }) => {
    const rows = await db
      .selectFrom('notices')
      .innerJoin('users', 'users.id', 'notices.userId')
      .selectAll('notices')
      .select('users.email')
      .where('userId', '=', actor.userId)
      .orderBy('notices.id', 'desc')
      .execute();
    const list = rows.map(({ id, kind, text, link, email, atMs }) => {
      const words = escapeHtml((JSON.parse(text) as Text)[language]);
      const notice = link ? `<a href="#${escapeHtml(link)}">${words}</a>` : words;
      return { id, kind, notice, email: email ?? '', image: '', at: isoOf(atMs) };
    });
    return { list, total: list.length };
  }),

  handlerRoute(
    clearNotices,
    async (_app, { actor, change }) => {
      await change(({ tx }) => tx.deleteFrom('notices').where('userId', '=', actor.userId).execute());
      return null;
    },
    { message: { zh: '清空消息成功', en: 'Messages cleared' } },
  ),
];
