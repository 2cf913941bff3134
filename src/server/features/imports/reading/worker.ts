import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '../../../kernel/refusal';
import { parseFile } from './file';

try {
  const file = await parseFile(workerData);
  parentPort?.postMessage({ file });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  // An error loses its class and its own fields on the way between threads, so they travel as a plain object.
  parentPort?.postMessage({ refusal: { ...error } });
}
