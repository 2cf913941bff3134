import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** With this much weight waiting the inbox is full, and its socket is not read. An ordinary message weighs 1. */
const MAX_WAITING = 32;
/** The rest after each task of a full inbox, which holds a flood to 1,000 messages a second. */
const REST_MS_PER_WEIGHT = 1;
const MAX_REST_MS = 1000;

type Task = () => Promise<void> | void;

/** Runs one socket's work in order. A flood waits in its own socket, and a pile that awaits each answer is not slowed. */
export interface Inbox {
  /** Without a task it only counts something that was dealt with on arrival, so that a flood of those is slowed too. */
  add(task?: Task, weight?: number): void;
  isFull(): boolean;
  /** Resolves when all that has been added so far is done. */
  done(): Promise<void>;
  /** Ends the rests, for a socket that is closing. */
  hurry(): void;
}

/** Size says little of what a large frame costs, so after one the others get at least as long as it took. */
function restMsAfter(weight: number, beganMs: number | undefined): number {
  const tookMs = beganMs === undefined ? 0 : performance.now() - beganMs;
  return Math.min(Math.max(weight * REST_MS_PER_WEIGHT, tookMs), MAX_REST_MS);
}

export function inboxOf(socket: { pause(): void; resume(): void }, onError: (error: unknown) => void): Inbox {
  let queue = Promise.resolve();
  let [waiting, isFull, isHurried] = [0, false, false];

  async function run(task: Task | undefined, weight: number): Promise<void> {
    const beganMs = weight > 1 ? performance.now() : undefined;
    try {
      await task?.();
    } catch (error) {
      onError(error);
    }
    // A task that stores nothing never leaves the event loop by itself, so a run of them would shut out other sockets.
    if (isFull && !isHurried) await sleep(restMsAfter(weight, beganMs));
    else if (waiting > 1) await nextTurn();
    waiting -= weight;
    if (waiting || !isFull) return;
    isFull = false;
    socket.resume();
  }

  return {
    add(task, weight = 1) {
      waiting += weight;
      if (waiting >= MAX_WAITING && !isFull) {
        isFull = true;
        socket.pause();
      }
      queue = queue.then(() => run(task, weight));
    },
    isFull: () => isFull,
    done: () => queue,
    hurry() {
      isHurried = true;
    },
  };
}
