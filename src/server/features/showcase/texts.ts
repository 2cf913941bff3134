import type { Language, Text } from '../../../contract/kernel/text';
import { pageFrom } from '../../kernel/lists';

/** A stored text or, for an English reader, its seeded translation if it still has one. */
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
