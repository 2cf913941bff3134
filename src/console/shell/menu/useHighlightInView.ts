import { type RefObject, useEffect, useRef } from 'react';

/** antd takes this long to unfold the submenu that holds the highlighted entry. */
const UNFOLD_MS = 300;

/** For a menu's scrolling box. It brings the highlighted entry into view when a tab or a link leads elsewhere. */
export function useHighlightInView(highlightedName: string | undefined): RefObject<HTMLElement | null> {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!highlightedName) return;
    const timer = setTimeout(() => {
      const lit = box.current?.querySelector('.ant-menu-item-selected')?.getBoundingClientRect();
      const view = box.current?.getBoundingClientRect();
      if (!lit?.height || !view || (lit.top >= view.top && lit.bottom <= view.bottom)) return;
      // Not `scrollIntoView`, which would move the page too.
      box.current?.scrollBy({ top: lit.top - view.top - view.height / 2 });
    }, UNFOLD_MS);
    return () => clearTimeout(timer);
  }, [highlightedName]);
  return box;
}
