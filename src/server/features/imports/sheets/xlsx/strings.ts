import { tidy } from '../grid';
import type { Archive, XmlListener } from './archive';

/** Undoes the `_x000D_` in which xlsx writes a character that XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** A text as the grid keeps it. It is copied, because a slice would keep all the XML around it in memory. */
export function keptText(text: string): string {
  return Buffer.from(tidy(unescaped(text).trim())).toString();
}

/** Collects the text inside one kind of tag. Runs of rich text are joined, and phonetic guides are left out. */
export function textCollector(textTag: 't' | 'v'): Required<XmlListener> & { take(): string } {
  let [collected, isInText, isInGuide] = ['', false, false];
  const mark = (tag: string, isOpen: boolean): void => {
    if (tag === textTag) isInText = isOpen;
    else if (tag === 'rPh') isInGuide = isOpen;
  };
  return {
    open: (tag) => mark(tag, true),
    close: (tag) => mark(tag, false),
    text(text) {
      if (isInText && !isInGuide) collected += text;
    },
    take() {
      const text = collected;
      collected = '';
      return text;
    },
  };
}

/** The texts that cells refer to by their index. */
export async function readSharedStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const collector = textCollector('t');
  const close = (tag: string): unknown =>
    tag === 'si' ? strings.push(keptText(collector.take())) : collector.close(tag);
  if (archive.has(path)) await archive.read(path, { ...collector, close });
  return strings;
}
