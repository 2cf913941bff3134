import { useEffect, useState } from 'react';

/** A revealed value is masked again after this long, in case the tab is left open. */
const SHOWN_FOR_MS = 60_000;

/** Holds what was revealed of a record, for a while, and only until the record changes. */
export function useRevealed<Value>(version: number): [Value | undefined, (value: Value | undefined) => void] {
  const [revealed, setRevealed] = useState<{ value: Value | undefined; version: number }>();
  useEffect(() => {
    const timer = revealed && setTimeout(() => setRevealed(undefined), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [revealed]);
  // Hiding the tab cancels the timer above, so mask the value at that moment.
  useEffect(() => () => setRevealed(undefined), []);
  return [revealed?.version === version ? revealed.value : undefined, (value) => setRevealed({ value, version })];
}
