import { useState } from 'react';
import type { Drawing } from './drawing';

const MAX_UNDO_STEPS = 100;

interface History {
  past: Drawing[];
  now: Drawing;
  future: Drawing[];
  /** The run of edits in progress, such as one drag. */
  run?: string | undefined;
}

/** A drawing that can be edited and undone. */
export interface Sketch extends Drawing {
  /** Edits in a row with the same `run` are undone together. */
  edit(change: (now: Drawing) => Partial<Drawing>, run?: string): void;
  endRun(): void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
}

/** Leaves out what is selected and measured, which is not worth an undo step. */
function undoablePartOf({ nodes, edges }: Drawing): string {
  return JSON.stringify([
    nodes.map(({ id, position, data }) => [id, position, data]),
    edges.map(({ id, label }) => [id, label]),
  ]);
}

function edited(history: History, changes: Partial<Drawing>, run: string | undefined): History {
  const now = { ...history.now, ...changes };
  if (undoablePartOf(now) === undoablePartOf(history.now)) return { ...history, now };
  const past = run && run === history.run ? history.past : [...history.past, history.now].slice(-MAX_UNDO_STEPS);
  return { past, now, future: [], run };
}

export function useSketch(first: () => Drawing): Sketch {
  const [history, setHistory] = useState<History>(() => ({ past: [], now: first(), future: [] }));
  const { past, now, future } = history;
  const [previous, next] = [past.at(-1), future[0]];
  return {
    ...now,
    edit: (change, run) => setHistory((latest) => edited(latest, change(latest.now), run)),
    endRun: () => setHistory((latest) => ({ ...latest, run: undefined })),
    undo: previous && (() => setHistory({ past: past.slice(0, -1), now: previous, future: [now, ...future] })),
    redo: next && (() => setHistory({ past: [...past, now], now: next, future: future.slice(1) })),
  };
}
