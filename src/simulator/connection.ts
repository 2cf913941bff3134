import type { ChargeEvent, Controls, Uplink } from './uplink';

export interface Hangup {
  reason: string;
  refused: boolean;
}

/** One connection, in any protocol. A call rejects only when the connection is lost, and `closed` tells why. */
export interface Connection {
  opened: Promise<boolean>;
  closed: Promise<Hangup>;
  /**
   * Boots or logs in. After a `refusal` the pile tries again in `intervalMs`; otherwise that is its heartbeat interval.
   */
  greet(): Promise<{ intervalMs: number; refusal?: string }>;
  heartbeat(): Promise<unknown>;
  sendStatus(status: ReturnType<Controls['status']>): Promise<unknown>;
  authorize(tag: string): Promise<boolean>;
  send(event: ChargeEvent): Promise<'stored' | 'cardRefused' | 'failed'>;
  close(): void;
}

/** Queues a task behind what is waiting to be sent. It is dropped if this connection ends first. */
export type Later = (task: () => unknown) => void;

const MAX_RETRY_MS = 60_000;
/** An event that the server keeps answering with an error is dropped, as TransactionMessageAttempts has it. */
const MAX_ATTEMPTS = 5;
/** Like a real pile's memory, the queue fills up. Further readings are then lost, but never a start or a stop. */
const MAX_QUEUED_READINGS = 20_000;
const CLOSING_MS = 3000;

/** Keeps a pile connected, and its events queued. `retryMs` is the first wait; each failure in a row makes it longer. */
export function keepConnected(pile: Controls, open: (later: Later) => Connection, retryMs = 1000): Uplink {
  const queue: ChargeEvent[] = [];
  /** Unlike events, tasks are worth doing only now, so they are dropped with a lost connection. */
  const tasks: { run(connection: Connection): unknown; dropped?(): void }[] = [];
  let connection: Connection | undefined;
  let [online, closing, attempts] = [false, false, 0];
  let sleeper: { wake(): void; forWork: boolean } | undefined;

  /** Ends early when the pile or its connection closes and, if `forWork`, when there is something to send. */
  function sleep(durationMs: number, forWork = false): Promise<'elapsed' | 'woken'> {
    if (closing) return Promise.resolve('woken');
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, durationMs, 'elapsed');
      const wake = (): void => {
        clearTimeout(timer);
        resolve('woken');
      };
      sleeper = { wake, forWork };
    });
  }

  function addTask(task: (typeof tasks)[number]): void {
    tasks.push(task);
    if (sleeper?.forWork) sleeper.wake();
  }

  function statusChanged(): void {
    const status = pile.status();
    if (online) addTask({ run: ({ sendStatus }) => sendStatus(status) });
  }

  async function stayConnected(): Promise<void> {
    for (let failures = 0; !closing; failures++) {
      connection = open((task) => addTask({ run: () => task() }));
      connection.closed.then(() => sleeper?.wake());
      if (await connection.opened) await runSession(connection).catch(() => {});
      if (online) failures = 0;
      online = false;
      for (const task of tasks.splice(0)) task.dropped?.();
      connection.close();
      const hangup = await connection.closed;
      if (!closing) pile.tell({ kind: 'offline', ...hangup });
      // The random part keeps a fleet from coming back all at once.
      await sleep(Math.min(retryMs * 2 ** failures, MAX_RETRY_MS) * (0.5 + Math.random() / 2));
    }
  }

  async function runSession(link: Connection): Promise<void> {
    let greeting = await link.greet();
    for (; greeting.refusal; greeting = await link.greet()) {
      pile.tell({ kind: 'offline', reason: greeting.refusal, refused: false });
      await sleep(greeting.intervalMs);
      if (closing) return;
    }
    online = true;
    statusChanged();
    pile.tell({ kind: 'online' });

    while (!closing || queue.length || tasks.length) {
      const [event, task] = [queue[0], tasks[0]];
      if (event) {
        await settle(event, await link.send(event));
      } else if (task) {
        await task.run(link);
        tasks.shift();
      } else if ((await sleep(greeting.intervalMs, true)) === 'elapsed') {
        await link.heartbeat();
      } else if (!queue.length && !tasks.length) {
        return;
      }
    }
  }

  async function settle(event: ChargeEvent, outcome: Awaited<ReturnType<Connection['send']>>): Promise<void> {
    if (outcome === 'failed' && ++attempts < MAX_ATTEMPTS) {
      await sleep(retryMs * attempts);
      return;
    }
    attempts = 0;
    queue.shift();
    pile.tell({ kind: outcome === 'failed' ? 'discarded' : 'confirmed', event });
    if (outcome === 'cardRefused') pile.refuse(event.charge);
  }

  const finished = stayConnected();
  return {
    statusChanged,
    async authorize(tag) {
      if (!online) return true;
      return new Promise((resolve) => {
        addTask({ run: ({ authorize }) => authorize(tag).then(resolve), dropped: () => resolve(true) });
      });
    },
    report(event) {
      if (event.kind !== 'sampled' || queue.length < MAX_QUEUED_READINGS) queue.push(event);
      if (sleeper?.forWork) sleeper.wake();
    },
    async close() {
      closing = true;
      sleeper?.wake();
      const timer = setTimeout(() => connection?.close(), online ? CLOSING_MS : 0);
      await finished;
      clearTimeout(timer);
      return queue.length;
    },
  };
}

export const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening at that address: is the server running?',
  ENOTFOUND: 'that host name is unknown',
  EPROTO: 'the server does not speak TLS: try ws:// in place of wss://',
};
