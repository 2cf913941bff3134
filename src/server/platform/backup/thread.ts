// Copying a store takes long and cannot be interrupted, so a server does it here, away from the piles.
import { workerData } from 'node:worker_threads';
import { backUp } from './backup';

await backUp(workerData.settings, workerData.file, workerData.recipient);
