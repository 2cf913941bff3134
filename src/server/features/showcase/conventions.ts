import { passes } from '../../../contract/kernel/access';
import type { Language, Text } from '../../../contract/kernel/text';
import { NOT_EDITOR } from '../../../contract/menus/showcase-guards';
import type { Route, RouteOptions } from '../../http/route';
import { pageFrom } from '../../kernel/lists';
import { forbidden } from '../../kernel/refusal';

export const SAVED: RouteOptions = { message: { zh: '模拟保存成功', en: 'Sample saved' } };
export const DELETED: RouteOptions = { message: { zh: '模拟删除成功', en: 'Sample deleted' } };

/** Gives a route the guard of the table pages. */
export function closedToEditors(open: Route): Route {
  return {
    ...open,
    async handle(call) {
      if (!passes(call.actor, NOT_EDITOR)) throw forbidden();
      return open.handle(call);
    },
  };
}

/** A stored text, or its English while it still has one. */
export function shownIn<Stored>(language: Language, stored: Stored, english: string | null): Stored | string {
  return language === 'en' && english !== null ? english : stored;
}

/** One page of a list that is kept in code, filtered by its titles in either language. */
export function pageByTitle<Item extends { title: Text }>(
  items: Item[],
  { title = '', ...paging }: { pageNo: number; pageSize: number; title?: string | undefined },
): { list: (Item & { id: number })[]; total: number } {
  const matching = items
    .map((item, index) => ({ ...item, id: index + 1 }))
    .filter((item) => Object.values(item.title).some((words) => words.toLowerCase().includes(title.toLowerCase())));
  return pageFrom(matching, paging);
}
