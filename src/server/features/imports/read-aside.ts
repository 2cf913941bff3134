import { once } from 'node:events';
import { startThread } from '../../platform/threads';
import { type FileToRead, type Line, type ReadFile, readFile } from './reading/file';
import { Unreadable } from './sheets/unreadable';

/** A text file this small is read in less time than a thread takes to start. */
const SMALL_BYTES = 8 * 1024;
const MAX_HEAP_MB = 1024;
const MAX_READING_MS = 180_000;

const TOO_HEAVY = {
  zh: '文件过大或过于复杂，无法读取：请删去空白的行和列，或拆分后另存为 CSV',
  en: 'The file is too large or complex to read: delete its empty rows and columns, or split it and save it as CSV',
};

/** Reads a file on a thread of its own, so that the piles' sockets never wait for it. */
export async function readAside(file: FileToRead, stopping: AbortSignal): Promise<ReadFile> {
  const isZip = file.bytes[0] === 0x50 && file.bytes[1] === 0x4b;
  if (file.bytes.length <= SMALL_BYTES && !isZip) return readFile(file);

  const worker = startThread('import-worker', {
    workerData: file,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  const overdue = AbortSignal.timeout(MAX_READING_MS);
  try {
    const [reply] = await once(worker, 'message', { signal: AbortSignal.any([stopping, overdue]) });
    if (reply.unreadable) throw new Unreadable(reply.unreadable);
    return reply.file;
  } catch (error) {
    const ranOut = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
    throw ranOut || overdue.aborted ? new Unreadable(TOO_HEAVY) : error;
  } finally {
    await worker.terminate();
  }
}

const NEWLINE = 10;

/** The row that begins at a byte of a file's `lines`, and where the next begins. */
export function lineAt({ lines }: ReadFile, at: number): [Line, number] {
  const bytes = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
  const end = bytes.indexOf(NEWLINE, at);
  return [JSON.parse(bytes.toString('utf8', at, end)), end + 1];
}
