import { parentPort, workerData } from 'node:worker_threads';
import type { LongCharge } from './packed-readings';
import { unpackReadings } from './packed-readings';
import { workOut } from './work-out';

// The script of the thread on which one long charge is priced.
const { order, packed, prices, zone }: LongCharge = workerData;
parentPort?.postMessage(workOut(order, unpackReadings(packed), prices, zone));
