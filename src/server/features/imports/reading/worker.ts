import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '../../../kernel/refusal';
import { parse } from './parse';

try {
  const file = await parse(workerData);
  parentPort?.postMessage({ file });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  // An error loses its class and its own fields on the way between threads, so they travel as a plain object.
  parentPort?.postMessage({ refusal: { ...error } });
}
