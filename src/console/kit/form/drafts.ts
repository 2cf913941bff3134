import { useSession } from '../session';
import { readStored, writeStored } from '../storage';
import type { Values } from './values';

// A form that is filled in on a phone, where a lost signal or a reload is usual, keeps its values in the browser.

const PREFIX = 'draft-';
const KEPT_MS = 30 * 86_400_000;

interface Draft {
  values: Values;
  atMs: number;
}

/** Each account has its own, since phones are shared. */
const nameOf = (key: string): string => `${PREFIX}${useSession.getState().id}-${key}`;

export function isDraftKey(storageKey: string): boolean {
  return storageKey.startsWith(`homepile-${PREFIX}`);
}

export function readDraft(key: string): Values | undefined {
  const draft = readStored(nameOf(key)) as Draft | undefined;
  if (draft && Date.now() - draft.atMs < KEPT_MS) return draft.values;
  writeDraft(key, undefined);
  return undefined;
}

export function writeDraft(key: string, values: Values | undefined): void {
  writeStored(nameOf(key), values && ({ values, atMs: Date.now() } satisfies Draft));
}
