import type { Row } from '../../../platform/db/database';
import type { Reading } from '../readings';
import { explain } from './explain';
import type { Prices } from './work-out';
import { workOut } from './work-out';

export const THREAD_TASKS = { workOut, explain };
export type ThreadTask = keyof typeof THREAD_TASKS;

/** What the pricing thread is given. */
export interface LongCharge {
  task: ThreadTask;
  order: Row<'orders'>;
  /** Readings as plain numbers, which pass to a thread without being copied. */
  packed: Float64Array<ArrayBuffer>[];
  prices: Prices;
  zone: string;
}

const NUMBERS_PER_READING = 6;

export function packReadings(readings: Reading[]): Float64Array<ArrayBuffer> {
  const packed = new Float64Array(readings.length * NUMBERS_PER_READING);
  for (const [index, each] of readings.entries())
    packed.set(
      [each.reportedAtMs, each.milliWh, each.powerW, each.arrivedAtMs, each.sequence, each.elsewhere],
      index * NUMBERS_PER_READING,
    );
  return packed;
}

export function unpackReadings(packed: Float64Array[]): Reading[] {
  return packed.flatMap((numbers) =>
    Array.from({ length: numbers.length / NUMBERS_PER_READING }, (_, index): Reading => {
      const [reportedAtMs = 0, milliWh = 0, powerW = 0, arrivedAtMs = 0, sequence = 0, elsewhere] = numbers.subarray(
        index * NUMBERS_PER_READING,
      );
      return { reportedAtMs, milliWh, powerW, arrivedAtMs, sequence, elsewhere: elsewhere ? 1 : 0 };
    }),
  );
}
