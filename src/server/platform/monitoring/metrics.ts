import { sql } from 'kysely';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

import type { Db } from '../db/database';
import type { GroupCommit } from '../db/group-commit';
import type { Health } from './health';

export interface Metrics {
  countRequest(labels: { route: string; status: number }, seconds: number): void;
  /** In Prometheus's text format. */
  report(): Promise<string>;
}

interface Sources {
  db: Db;
  fleet: { connectedCount(): number; messageCount(): number };
  store: GroupCommit;
  health(): Promise<Health>;
}

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

let processFigures: Registry | undefined;

/**
 * Figures on memory, processor and event loop. Their collector cannot be stopped, so the first report starts it once.
 */
function processRegistry(): Registry {
  if (!processFigures) {
    processFigures = new Registry();
    collectDefaultMetrics({ register: processFigures });
  }
  return processFigures;
}

/** This node's figures. No label names a pile or a person. */
export function createMetrics({ db, fleet, store, health }: Sources): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `homepile_${name}`, help, registers: [registry] });
  function gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const figure: Gauge = new Gauge({ ...named(name, help), collect: async () => figure.set(await read()) });
  }

  gauge('piles_connected', 'Piles with a socket on this node', fleet.connectedCount);
  gauge('store_healthy', '1 while the store can be read and written', async () => Number((await health()) === 'well'));
  gauge('pricing_lag_seconds', 'Age of the oldest reading that its order does not show yet', () => pricingLagS(db));
  gauge('last_backup_timestamp_seconds', 'When the last good backup by the server began, or 0', () => lastBackupS(db));
  const messages: Counter = new Counter({
    ...named('pile_messages_total', 'Messages from piles that this node has handled'),
    collect() {
      messages.reset();
      messages.inc(fleet.messageCount());
    },
  });

  const commits = new Histogram({ ...named('commit_seconds', 'Time to store one batch'), buckets: SECONDS });
  const outages = new Counter(named('commit_failures_total', 'Batches lost to a store that was down or full'));
  store.onBatch(({ seconds, isOutage }) => (isOutage ? outages.inc() : commits.observe(seconds)));

  const requests = new Histogram({
    ...named('http_request_seconds', 'Time to answer an API call'),
    labelNames: ['route', 'status'],
    buckets: SECONDS,
  });
  return {
    countRequest: (labels, seconds) => requests.observe(labels, seconds),
    report: () => Registry.merge([registry, processRegistry()]).metrics(),
  };
}

async function pricingLagS(db: Db): Promise<number> {
  const { sinceMs } = await db
    .selectFrom('orders')
    .select(sql<number | null>`min("staleSinceMs")`.as('sinceMs'))
    .where('staleSinceMs', 'is not', null)
    .executeTakeFirstOrThrow();
  return sinceMs === null ? 0 : (Date.now() - sinceMs) / 1000;
}

async function lastBackupS(db: Db): Promise<number> {
  const good = db.selectFrom('backups').select('startedAtMs').where('problem', 'is', null);
  return ((await good.orderBy('id', 'desc').limit(1).executeTakeFirst())?.startedAtMs ?? 0) / 1000;
}
