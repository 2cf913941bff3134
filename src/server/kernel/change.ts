import { topicOf } from '../../contract/kernel/endpoint';
import type { Db } from '../platform/db/database';
import type { Commit, CommitOptions } from '../platform/db/group-commit';
import { watchWrites } from '../platform/db/watch-writes';
import type { Actor } from './actor';
import type { AuditNote } from './audit';
import { writeLog } from './audit';
import type { Events } from './events';
import type { Hints } from './hints';

/** One transaction by one actor. If the work throws, nothing of it is stored, logged or announced. */
export interface Change {
  tx: Db;
  actor: Actor;
  /** The business time zone. */
  zone: string;
  /** When it takes place. */
  atMs: number;
  /** Adds a line to the system log. `saveRecord` and `deleteRecord` do so themselves. */
  audit(note: AuditNote): void;
  /** Lets the features above act on what happened, in this transaction. Any of them may refuse it. */
  emit<Name extends keyof Events>(name: Name, event: Events[Name]): Promise<void>;
  /** For what no table's topic covers: tells browsers to fetch this topic again. */
  hint(topic: string): void;
  /** Has the pile sent its waiting commands afterwards. `queueCommand` does so itself. */
  wakePile(pileId: number): void;
  /** Has the pile's connection checked against its row afterwards. The piles feature does so itself. */
  recheckPile(pileId: number): void;
  /** The same transaction, in another's name or as of another time. */
  as(other: Partial<Pick<Change, 'actor' | 'atMs' | 'audit'>>): Change;
}

/** What one feature does about the events of those below it. */
export type Listeners = { [Name in keyof Events]?: (change: Change, event: Events[Name]) => Promise<unknown> };

interface ChangeOptions extends CommitOptions {
  /** For one step of a longer job: logs nothing unless the work audits something. */
  isStep?: boolean;
}

/**
 * Stores `work` durably with its lines in the system log. Then it tells the browsers which tables were written,
 * and reaches the piles concerned. `work` may run twice: see `Commit`.
 */
export type RunChange = <Result>(
  actor: Actor,
  work: (change: Change) => Promise<Result>,
  options?: ChangeOptions,
) => Promise<Result>;

interface Parts {
  commit: Commit;
  hints: Hints;
  zone: string;
  /** In the features' order. */
  listeners: Listeners[];
  /** By table. */
  topics: Record<string, string | null>;
  piles: { wake(pileId: number): void; recheck(pileIds: number[]): Promise<void> };
}

/** What has to follow once a change is stored. */
interface Effects {
  notes: AuditNote[];
  topics: Set<string>;
  woken: Set<number>;
  rechecked: Set<number>;
}

function openChange({ zone, listeners, topics }: Parts, tx: Db, actor: Actor, effects: Effects): Change {
  const base = {
    zone,
    tx: watchWrites(tx, (table) => topics[table] && effects.topics.add(topics[table])),
    hint: (topic: string) => void effects.topics.add(topic),
    wakePile: (pileId: number) => void effects.woken.add(pileId),
    recheckPile: (pileId: number) => void effects.rechecked.add(pileId),
  };
  function changeBy(who: Pick<Change, 'actor' | 'atMs' | 'audit'>): Change {
    const change: Change = {
      ...base,
      ...who,
      as: (other) => changeBy({ ...who, ...other }),
      async emit(name, event) {
        for (const feature of listeners) await feature[name]?.(change, event);
      },
    };
    return change;
  }
  return changeBy({ actor, atMs: Date.now(), audit: (note) => void effects.notes.push(note) });
}

/** When every note says whose record it is about, only those who may see these departments are told. */
function publishHints(hints: Hints, { notes, topics }: Effects): void {
  const concerned = new Set(notes.flatMap<number | null | undefined>(({ departmentIds }) => departmentIds));
  const audiences = concerned.size && !concerned.has(undefined) ? concerned : [undefined];
  for (const topic of topics) for (const departmentId of audiences) hints.publish(topic, departmentId);
}

export function changeRunner(parts: Parts): RunChange {
  const { commit, hints, piles } = parts;
  return async (actor, work, { isStep, ...options } = {}) => {
    const { origin } = actor;
    const store = async (tx: Db) => {
      const effects: Effects = { notes: [], topics: new Set(), woken: new Set(), rechecked: new Set() };
      const result = await work(openChange(parts, tx, actor, effects));
      if (!origin) return { result, effects, isLogged: false };
      const lines = effects.notes.length || isStep ? effects.notes : [{}];
      for (const note of lines) await writeLog(tx, { ...origin, account: actor.name }, note);
      if (!isStep) effects.topics.add(topicOf({ path: origin.action }));
      return { result, effects, isLogged: lines.length > 0 };
    };
    const { result, effects, isLogged } = await commit(store, options);

    publishHints(hints, effects);
    if (isLogged) hints.publish('systemLog', null);
    // First, so that no command goes to a device that has just been cut off.
    if (effects.rechecked.size) await piles.recheck([...effects.rechecked]);
    for (const pileId of effects.woken) piles.wake(pileId);
    return result;
  };
}

/** For a step of a larger action, which writes its own line to the system log. */
export function unaudited(change: Change): Change {
  return change.as({ audit() {} });
}
