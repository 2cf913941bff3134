import { sql } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { type Job, repeat } from '../background';
import type { Db } from '../db/database';
import { connectionOptions } from '../db/postgres';
import { LOCKS } from '../db/postgres-locks';
import { type Cluster, type News, newNodeId } from './cluster';
import { newsBatcher } from './news-batches';

const CHANNEL = 'homepile';
const CHECK_MS = 1000;
/** A node gives up the lead when the database is this slow to answer, which is before another can take it. */
const ANSWER_MS = 15_000;
/** The database ends the session of a node that froze or was cut off, and so frees its locks. */
const SESSION_TIMEOUT = '30s';

/**
 * Joins the nodes on a database. Each keeps one session, which carries the news and holds two advisory locks:
 * one that says it is alive, and one that only the leader gets. So a dead node is known without comparing clocks.
 */
export async function joinCluster(url: string, log: Logger): Promise<Cluster> {
  const nodeId = newNodeId();
  const newsListeners: ((news: News) => void)[] = [];
  const returnListeners: (() => void)[] = [];
  /** By the function that starts each. A job exists only while this node leads. */
  const leaderJobs = new Map<() => Job, Job | undefined>();
  let session: pg.Client | undefined;
  let isLeader = false;

  async function openSession(): Promise<pg.Client> {
    const client = new pg.Client({ ...connectionOptions(url), query_timeout: ANSWER_MS });
    let ownProcessId: number | undefined;
    // A lost connection is handled by the next `check`, whose query fails.
    client.on('error', () => {});
    client.on('notification', ({ processId, payload = '[]' }) => {
      if (processId === ownProcessId) return;
      for (const news of JSON.parse(payload)) for (const listener of newsListeners) listener(news);
    });
    try {
      await client.connect();
      ownProcessId = (await client.query('select pg_backend_pid() as id')).rows[0].id;
      await client.query(`set idle_session_timeout = '${SESSION_TIMEOUT}'; listen ${CHANNEL}`);
      await client.query('select pg_advisory_lock_shared($1, $2)', [LOCKS.node, nodeId]);
      return client;
    } catch (error) {
      void client.end();
      throw error;
    }
  }

  async function setLeader(leads: boolean): Promise<void> {
    if (leads === isLeader) return;
    isLeader = leads;
    log.info({ nodeId }, leads ? 'this node runs the periodic jobs' : 'this node has stopped the periodic jobs');
    const running = [...leaderJobs.values()];
    for (const start of leaderJobs.keys()) leaderJobs.set(start, leads ? start() : undefined);
    await Promise.all(running.map((job) => job?.stop()));
  }

  async function check(): Promise<void> {
    const isReturning = !session;
    try {
      session ??= await openSession();
      const claim = isLeader ? 'true' : `pg_try_advisory_lock(${LOCKS.leader}, 0)`;
      await setLeader((await session.query(`select ${claim} as leads`)).rows[0].leads);
    } catch (error) {
      void session?.end();
      session = undefined;
      await setLeader(false);
      throw error;
    }
    if (isReturning) for (const listener of returnListeners) listener();
  }

  let sending: Promise<unknown> = Promise.resolve();
  const batcher = newsBatcher((payload) => {
    sending = sending.then(() => session?.query('select pg_notify($1, $2)', [CHANNEL, payload])).catch(() => {});
  });

  await check();
  const checks = repeat(log, 'keeping in touch with the other nodes', CHECK_MS, check);
  return {
    nodeId,
    liveNodeIds,
    tell: batcher.add,
    onNews: (listener) => void newsListeners.push(listener),
    onReturn: (listener) => void returnListeners.push(listener),
    lead(start) {
      leaderJobs.set(start, isLeader ? start() : undefined);
      return {
        async stop() {
          const job = leaderJobs.get(start);
          leaderJobs.delete(start);
          await job?.stop();
        },
      };
    },
    async leave() {
      await checks.stop();
      batcher.flush();
      await sending;
      await session?.end();
    },
  };
}

async function liveNodeIds(db: Db): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    select objid::bigint as id from pg_locks
    where locktype = 'advisory' and classid = ${LOCKS.node} and granted
      and database = (select oid from pg_database where datname = current_database())
    order by 1`.execute(db);
  return rows.map(({ id }) => id);
}
