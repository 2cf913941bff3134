import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pg from 'pg';
import type { StoreLocation } from '../src/server/platform/db/open';
import { detail, median, timed } from './report';

export interface Network {
  /** The store, as reached over this network. */
  location: StoreLocation;
  /** On all connections so far. */
  roundTrips(): Promise<number>;
  close(): void;
}

async function roundTripMs(url: string): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  const timesMs: number[] = [];
  while (timesMs.length < 50) timesMs.push(await timed(() => client.query('select 1')));
  await client.end();
  return median(timesMs);
}

/** Puts a PostgreSQL store `delayMs` away, and prints the round trip that results. SQLite stays where it is. */
export async function networkTo(location: StoreLocation, delayMs: number): Promise<Network> {
  if (!location.databaseUrl) return { location, roundTrips: async () => 0, close() {} };
  const url = new URL(location.databaseUrl);
  const args = [url.hostname, url.port || '5432', String(delayMs)];
  const proxy = fork(join(import.meta.dirname, 'delaying-proxy.ts'), args, { execArgv: ['--import', 'tsx'] });
  const nextNumber = async (): Promise<number> => (await once(proxy, 'message'))[0];
  url.host = `127.0.0.1:${await nextNumber()}`;

  const [farMs, nearMs] = [await roundTripMs(url.href), await roundTripMs(location.databaseUrl)];
  detail(`PostgreSQL ${delayMs} ms away: "select 1" takes ${farMs.toFixed(2)} ms, and ${nearMs.toFixed(2)} directly`);
  return {
    location: { ...location, databaseUrl: url.href },
    roundTrips() {
      proxy.send('count');
      return nextNumber();
    },
    close: () => proxy.disconnect(),
  };
}
