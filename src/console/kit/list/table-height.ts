import { useSyncExternalStore } from 'react';

/** The shell's header and tabs, and a table's own head and pager. */
const SURROUNDINGS_PX = 291;
const EXTRA_ROW_PX = 60;
/** The table's least height. A window too short for it scrolls as a whole. */
const LEAST_PX = 200;

function onResize(listener: () => void): () => void {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

/** The height at which a table's body fills the window, given the rows of controls above it. */
export function useTableHeight(extraRows = 0): number {
  const windowPx = useSyncExternalStore(onResize, () => window.innerHeight);
  return Math.max(LEAST_PX, windowPx - SURROUNDINGS_PX - EXTRA_ROW_PX * extraRows);
}
