import { finished } from 'node:stream/promises';
import { Parser } from 'saxen';
import { type Entry, fromBufferPromise } from 'yauzl';
import { unreadableWorkbook } from '../refusals';

const MAX_UNPACKED_MB = 200;
/** The parser holds a tag or a text until it ends. A spreadsheet's longest cell has 32,767 characters. */
const MAX_TOKEN_CHARACTERS = 4 * 1024 * 1024;

const TOO_LARGE = {
  zh: `工作簿解压后超过 ${MAX_UNPACKED_MB} MB：请删去用不到的工作表和列，或另存为 CSV`,
  en: `The workbook unpacks to more than ${MAX_UNPACKED_MB} MB: delete unused sheets and columns, or save it as CSV`,
};

export type Attributes = Record<string, string | undefined>;

/** Hears of a part's XML as it is unpacked. Names come without their namespace prefix. */
export interface XmlListener {
  open?(tag: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

/** The XML parts of an xlsx file. */
export interface Archive {
  has(path: string): boolean;
  read(path: string, listener: XmlListener): Promise<void>;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

async function parseXml(chunks: AsyncIterable<Buffer>, { open, text, close }: XmlListener): Promise<void> {
  let sinceTag = 0;
  const parser = new Parser()
    .on('openTag', (tag, given, decode) => {
      sinceTag = 0;
      open?.(localName(tag), () => {
        const attributes: Attributes = {};
        for (const [name, value] of Object.entries(given())) attributes[localName(name)] = decode(value);
        return attributes;
      });
    })
    .on('text', (content, decode) => text?.(decode(content)))
    .on('cdata', (content) => text?.(content))
    .on('closeTag', (tag) => close?.(localName(tag)));

  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    const xml = decoder.decode(chunk, { stream: true });
    if (sinceTag > MAX_TOKEN_CHARACTERS) throw new Error('A tag or a text does not end');
    sinceTag += xml.length;
    parser.write(xml);
  }
  parser.end();
}

/** Refuses a zip bomb before any part is parsed. An archive can lie about its sizes, so each part is also unpacked once. */
export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await fromBufferPromise(bytes);
  const entries = new Map<string, Entry>();
  let unpackedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes >= MAX_UNPACKED_MB * 1024 * 1024) throw unreadableWorkbook(TOO_LARGE);
    await finished((await zip.openReadStreamPromise(entry)).resume());
    entries.set(entry.fileName, entry);
  }
  return {
    has: (path) => entries.has(path),
    async read(path, listener) {
      const entry = entries.get(path);
      if (!entry) throw new Error(`The archive lacks ${path}`);
      await parseXml(await zip.openReadStreamPromise(entry), listener);
    },
  };
}
