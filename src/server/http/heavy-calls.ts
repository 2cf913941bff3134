import { once } from 'node:events';
import type { FastifyReply } from 'fastify';
import type { Actor } from '../kernel/actor';
import { Refusal } from '../kernel/refusal';

/** A page of the console makes one such call at a time. */
export const MAX_HEAVY_CALLS = 4;
const RETRY_AFTER_S = 5;

/** Whose allowance a call uses. An API key has its own, and strangers have one between them. */
export function callerOf(actor: Actor): string {
  if (actor.kind === 'staff') return `staff ${actor.userId}`;
  if (actor.kind === 'apiKey') return `apiKey ${actor.keyId}`;
  return actor.kind === 'owner' ? `owner ${actor.ownerId}` : actor.kind;
}

/** Fires once the reply has been sent, or can no longer be. */
export function replyEnded({ raw, request }: FastifyReply): AbortSignal {
  const { socket } = request.raw;
  if (raw.closed || socket.destroyed) return AbortSignal.abort();
  const ended = new AbortController();
  function end(): void {
    socket.off('close', end);
    ended.abort();
  }
  raw.once('close', end);
  // A reply that waits behind another on its connection is not told when that closes.
  socket.once('close', end);
  return ended.signal;
}

/** Runs a heavy call's work, or refuses it when its caller has too many under way. */
export type RunHeavy = <Result>(caller: string, ended: AbortSignal, work: () => Promise<Result>) => Promise<Result>;

export function limitHeavyCalls(): RunHeavy {
  const underWay = new Map<string, number>();
  function count(caller: string, step: number): void {
    const calls = (underWay.get(caller) ?? 0) + step;
    if (calls) underWay.set(caller, calls);
    else underWay.delete(caller);
  }

  return async (caller, ended, work) => {
    if (underWay.get(caller) === MAX_HEAVY_CALLS) {
      const text = {
        zh: `此账号已有 ${MAX_HEAVY_CALLS} 个导出或导入正在进行，请等其中一个结束后再试`,
        en: `This account already has ${MAX_HEAVY_CALLS} exports or imports under way: try again when one has ended`,
      };
      throw new Refusal(429, 'tooManyHeavyCalls', text, { retryAfterS: RETRY_AFTER_S });
    }
    const working = work();
    count(caller, 1);
    // Wait for both: a download goes on after its work has returned, and work goes on after its caller has hung up.
    void Promise.allSettled([working, ended.aborted || once(ended, 'abort')]).then(() => count(caller, -1));
    return working;
  };
}
