import { readStored, writeStored } from './storage';

const INPUT_EVENTS = ['pointerdown', 'pointermove', 'keydown', 'wheel'];
const SHARE_EVERY_MS = 2000;

let activeAtMs = Date.now();
let sharedAtMs = 0;

/** When the person last touched the console, in this browser tab or another. Live updates do not count. */
export function lastActiveAtMs(): number {
  return Math.max(activeAtMs, Number(readStored('active')) || 0);
}

/** Follows the person's touches, and calls `listener` on them every few seconds. Returns the way to stop. */
export function watchActivity(listener: () => void): () => void {
  function onInput(): void {
    const nowMs = Date.now();
    activeAtMs = nowMs;
    if (nowMs - sharedAtMs < SHARE_EVERY_MS) return;
    sharedAtMs = nowMs;
    writeStored('active', nowMs);
    listener();
  }
  for (const name of INPUT_EVENTS) window.addEventListener(name, onInput, { capture: true, passive: true });
  return () => {
    for (const name of INPUT_EVENTS) window.removeEventListener(name, onInput, { capture: true });
  };
}

/** Signing in is activity too. */
export function noteActivity(): void {
  activeAtMs = Date.now();
}
