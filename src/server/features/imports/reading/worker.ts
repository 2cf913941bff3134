import { parentPort, workerData } from 'node:worker_threads';
import { Unreadable } from '../sheets/unreadable';
import { readFile } from './file';

try {
  const file = await readFile(workerData);
  parentPort?.postMessage({ file }, [file.lines.buffer]);
} catch (error) {
  if (!(error instanceof Unreadable)) throw error;
  parentPort?.postMessage({ unreadable: error.text });
}
