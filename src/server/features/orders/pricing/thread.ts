import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { LongCharge } from './thread-tasks';
import { THREAD_TASKS, unpackReadings } from './thread-tasks';

// The script of the thread on which one long charge is worked on.
// Where cores are few, the piles come first. Only on Linux is a priority the thread's own, and not the whole server's.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);
const { task, order, packed, prices, zone }: LongCharge = workerData;
parentPort?.postMessage(THREAD_TASKS[task](order, unpackReadings(packed), prices, zone));
