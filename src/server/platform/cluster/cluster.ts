import { randomInt } from 'node:crypto';
import type { Job } from '../background';
import type { Db } from '../db/database';

/** What one node tells the others. Nothing depends on its arrival: the store holds the facts. */
export type News =
  | { hint: string; departmentId?: number | null | undefined }
  /** A pile has a command waiting. */
  | { wake: number }
  /** A pile was edited, or has connected to the sender. */
  | { changed: number };

/** The nodes that share a store. */
export interface Cluster {
  /** This node's id, which is new at every start. */
  nodeId: number;
  liveNodeIds(db: Db): Promise<number[]>;
  tell(news: News): void;
  onNews(listener: (news: News) => void): void;
  /**
   * Calls the listener when this node is back after being cut off: it may have missed news, and been taken for dead.
   */
  onReturn(listener: () => void): void;
  /** Keeps jobs running on just one node. `start` is called whenever this node takes over. */
  lead(start: () => Job): Job;
  leave(): Promise<void>;
}

export function newNodeId(): number {
  return randomInt(1, 2 ** 31);
}

/** On SQLite there is one node. */
export function standAlone(): Cluster {
  const nodeId = newNodeId();
  return {
    nodeId,
    liveNodeIds: async () => [nodeId],
    tell() {},
    onNews() {},
    onReturn() {},
    lead: (start) => start(),
    async leave() {},
  };
}
