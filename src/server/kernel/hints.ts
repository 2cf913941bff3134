import type { Cluster } from '../platform/cluster/cluster';

/** Something under `topic` changed. With a `departmentId` (null: none), only those who may see it are told. */
export type HintListener = (topic: string, departmentId?: number | null) => void;

/** Tells browsers what to fetch again. A hint carries no data, so there is one read path and one permission check. */
export interface Hints {
  publish: HintListener;
  /** Returns the way to unsubscribe. */
  subscribe(listener: HintListener): () => void;
}

/** A hint reaches the browsers on every node. */
export function createHints(cluster: Cluster): Hints {
  const listeners = new Set<HintListener>();
  const deliver: HintListener = (topic, departmentId) => {
    for (const listener of listeners) listener(topic, departmentId);
  };
  cluster.onNews((news) => 'hint' in news && deliver(news.hint, news.departmentId));
  return {
    publish(topic, departmentId) {
      deliver(topic, departmentId);
      cluster.tell({ hint: topic, departmentId });
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
