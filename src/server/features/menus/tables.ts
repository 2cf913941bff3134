import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';

interface MenuTables {
  /** How one menu entry differs from the shipped one or, when it is custom, all of it. */
  menuEdits: { name: string; version: number; isCustom: Bit; changes: JsonText };
}

declare module '../../platform/db/database' {
  interface Tables extends MenuTables {}
}

export const menuTopics: TopicsOf<MenuTables> = { menuEdits: 'menuManagement' };
