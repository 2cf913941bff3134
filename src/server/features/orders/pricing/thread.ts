import { parentPort, workerData } from 'node:worker_threads';
import type { LongCharge } from './thread-tasks';
import { THREAD_TASKS, unpackReadings } from './thread-tasks';

// The script of the thread on which one long charge is worked on.
const { task, order, packed, prices, zone }: LongCharge = workerData;
parentPort?.postMessage(THREAD_TASKS[task](order, unpackReadings(packed), prices, zone));
