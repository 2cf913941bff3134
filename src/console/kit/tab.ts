import { createContext, use, useEffect, useInsertionEffect, useState } from 'react';
import type { Text } from '../../contract/kernel/text';
import type { RouteMeta } from '../../contract/menus/route';
import { unsavedForms } from './unsaved';

/** A page's handle on its own tab. */
export interface TabHandle {
  key: string;
  visible: boolean;
  setMeta(meta: RouteMeta): void;
  close(): void;
  /**
   * Effects are cleaned up whenever a tab is hidden. This listener runs only when the page is really gone:
   * closed, reloaded or dropped from the cache. Returns the function that removes it.
   */
  onClosed(listener: () => void): () => void;
}

export const TabContext = createContext<TabHandle | null>(null);

export function useTab(): TabHandle {
  const tab = use(TabContext);
  if (!tab) throw new Error('useTab is for pages');
  return tab;
}

/**
 * Names this tab, once the title is known.
 * A title in both languages changes with the language even while the tab is hidden.
 */
export function useTabTitle(title: string | Text | null | undefined): void {
  const { setMeta } = useTab();
  const { zh, en } = typeof title === 'object' && title ? title : { zh: title, en: title };
  useEffect(() => {
    if (zh && en) setMeta({ title: zh, titleEn: en });
  }, [setMeta, zh, en]);
}

/** While `dirty`, an automatic reload waits and the page stays in the cache. */
export function useUnsavedInput(dirty: boolean): void {
  const { key: tabKey = '', visible = true } = use(TabContext) ?? {};
  // A hidden antd form unregisters its fields and so looks empty. Only a visible page can be believed to be clean.
  const [wasDirty, setWasDirty] = useState(dirty);
  if (visible && wasDirty !== dirty) setWasDirty(dirty);
  const isUnsaved = dirty || wasDirty;
  // React cleans up other effects when a tab is hidden, but keeps an insertion effect.
  useInsertionEffect(() => {
    if (!isUnsaved) return;
    const form = { tabKey };
    unsavedForms.add(form);
    return () => void unsavedForms.delete(form);
  }, [isUnsaved, tabKey]);
}
