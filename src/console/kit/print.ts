import { type RefObject, useRef } from 'react';
import { useReactToPrint } from 'react-to-print';

const PAGE_STYLE =
  '@page { size: A4; margin: 16mm } :root, body { color-scheme: light !important; background: #fff !important }';

/** Prints, on A4, only the element that is given the ref. */
export function usePrint<Part extends HTMLElement>(documentTitle: string): [RefObject<Part | null>, () => void] {
  const contentRef = useRef<Part>(null);
  const print = useReactToPrint({ contentRef, documentTitle, pageStyle: PAGE_STYLE });
  return [contentRef, () => print()];
}
