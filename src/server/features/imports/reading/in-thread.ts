import { once } from 'node:events';
import { Refusal } from '../../../kernel/refusal';
import { startThread } from '../../../platform/threads';
import { unreadableFile } from '../sheets/refusals';
import { type Parsed, parse, type ToParse } from './parse';

/** A text file this small is read in less time than a thread takes to start. */
const SMALL_BYTES = 8 * 1024;
/** The lower this is, the sooner garbage is collected. */
const MAX_HEAP_MB = 512;
const YOUNG_HEAP_MB = 12;
const MAX_READING_MS = 180_000;

const TOO_HEAVY = {
  zh: '文件过大或过于复杂，无法读取：请删去空白的行和列，或拆分后另存为 CSV',
  en: 'The file is too large or complex to read: delete its empty rows and columns, or split it and save it as CSV',
};

const UNWANTED = { zh: '已取消读取文件', en: 'Reading the file was cancelled' };

/** Parses a file on a thread of its own, so that the piles' sockets never wait for it. */
export async function parseInThread<File extends ToParse>(
  file: File,
  stopping: AbortSignal,
  unwanted?: AbortSignal,
): Promise<Parsed<File>> {
  const isZip = file.bytes[0] === 0x50 && file.bytes[1] === 0x4b;
  if (file.bytes.length <= SMALL_BYTES && !isZip) return parse(file);

  if (unwanted?.aborted) throw unreadableFile(UNWANTED);
  const worker = startThread('import-worker', {
    workerData: file,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  const overdue = AbortSignal.timeout(MAX_READING_MS);
  try {
    const signal = AbortSignal.any([stopping, overdue, ...(unwanted ? [unwanted] : [])]);
    const [{ file: parsed, refusal }] = await once(worker, 'message', { signal });
    if (refusal) throw new Refusal(refusal.status, refusal.reason, refusal.text, refusal.extra);
    return parsed;
  } catch (error) {
    if (unwanted?.aborted) throw unreadableFile(UNWANTED);
    const isOutOfMemory = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
    throw isOutOfMemory || overdue.aborted ? unreadableFile(TOO_HEAVY) : error;
  } finally {
    await worker.terminate();
  }
}
