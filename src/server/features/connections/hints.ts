import type { Hints } from '../../kernel/hints';

/** Publishes each topic once per department for all the messages of a batch, whose promises resolve together. */
export function oncePerBatch(hints: Hints): Hints {
  const waiting = new Map<string, Set<number | null | undefined>>();

  function flush(): void {
    const all = [...waiting];
    waiting.clear();
    for (const [topic, departmentIds] of all) for (const id of departmentIds) hints.publish(topic, id);
  }

  return {
    subscribe: hints.subscribe,
    publish(topic, departmentId) {
      if (!waiting.size) process.nextTick(flush);
      waiting.set(topic, (waiting.get(topic) ?? new Set<typeof departmentId>()).add(departmentId));
    },
  };
}
