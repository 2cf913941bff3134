import { setTimeout as sleep } from 'node:timers/promises';
import type { Pile } from './piles';

/**
 * Has each pile send a message every `everyMs`, evenly spread, for as long as `work` takes. Returns each wait for a
 * confirmation. A message that was held up behind the one before it counts from when it was due.
 */
export async function underLoad(piles: Pile[], everyMs: number, work: () => Promise<unknown>): Promise<number[]> {
  const waitsMs: number[] = [];
  const beganMs = performance.now();
  let isOver = false;
  async function send(pile: Pile, index: number): Promise<void> {
    for (let dueMs = beganMs + (index * everyMs) / piles.length; ; dueMs += everyMs) {
      const isLate = performance.now() > dueMs;
      if (!isLate) await sleep(dueMs - performance.now());
      if (isOver) return;
      const fromMs = isLate ? dueMs : performance.now();
      await pile.send();
      waitsMs.push(performance.now() - fromMs);
    }
  }
  const working = work().finally(() => {
    isOver = true;
  });
  await Promise.all([working, ...piles.map(send)]);
  return waitsMs;
}
