// `npm run release:record -- <built checkout> <name>`: see docs/releases.md.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as rest } from 'node:timers/promises';
import { Kysely } from 'kysely';
import { pino } from 'pino';
import type { Tables } from '../../../platform/db/database';
import { connectToPostgres, type StoreLocation, sqliteFileIn } from '../../../platform/db/open';
import { sqliteDialect } from '../../../platform/db/sqlite';
import { emptyStore } from '../../test-server';
import { commandLineOf } from '../command-line';
import { RELEASES_FOLDER, type Recording, writeRecorded } from '../recording';
import { ask, type Reply } from '../replies';
import { rowCountsOf } from '../row-counts';
import { fill } from './fill';
import { filesIn, promisedPartsOf } from './questions';
import { runRelease, whileServing } from './release-process';

/** Long enough for a server that has just started to sort in waiting readings, and price their order. */
const SETTLING_MS = 4000;

const [checkout = '', name = ''] = process.argv.slice(2);
const cli = resolve(checkout, 'dist/server/cli.js');
const serverUrl = process.env.TEST_DATABASE_URL;
if (!/^\w[\w.-]*$/.test(name) || !existsSync(cli) || !serverUrl) {
  console.error('Usage: TEST_DATABASE_URL=postgres://… npm run release:record -- <built checkout> <name>');
  process.exit(1);
}
const folder = join(RELEASES_FOLDER, name);
if (existsSync(folder)) {
  console.error(`${folder} exists already, and what a release wrote is never changed`);
  process.exit(1);
}

try {
  await recordStore('sqlite', '');
  await recordStore('postgres', serverUrl);
  writeFileSync(join(folder, 'command-line.txt'), `${(await commandLineOf(cli)).join('\n')}\n`);
} catch (error) {
  rmSync(folder, { recursive: true, force: true });
  throw error;
}

async function recordStore(kind: string, postgresUrl: string): Promise<void> {
  const { location, remove } = await emptyStore(postgresUrl);
  const { dataDir, databaseUrl = '' } = location;
  const release = { cli, env: { DATA_DIR: dataDir, DATABASE_URL: databaseUrl } };
  try {
    const { document, questions, ...secrets } = await fill(release);
    writeRecorded(name, 'openapi.json', JSON.stringify(document));
    if (databaseUrl) writeRecorded(name, `${kind}/store.sql`, dumpOf(databaseUrl));
    else writeRecorded(name, `${kind}/store.db`, readFileSync(sqliteFileIn(dataDir)));
    await runRelease(release, 'backup', join(dataDir, 'backup'));
    writeRecorded(name, `${kind}/backup.db`, readFileSync(join(dataDir, 'backup')));
    const atMs = Date.now();
    const empty = Object.entries(await rowCountsAt(location)).filter(([, count]) => !count);
    console.log(`${kind}: empty tables: ${empty.map(([table]) => table).join(', ') || 'none'}`);

    // Asked as the tests will ask: after a new start, with no pile connected and the clock standing still.
    const replies = await whileServing({ ...release, atMs }, async ({ url }) => {
      await rest(SETTLING_MS);
      const given: Reply[] = [];
      for (const question of questions) given.push(await ask(url, secrets.tokens, question));
      for (const question of filesIn(given)) given.push(await ask(url, secrets.tokens, question));
      return given.flatMap(promisedPartsOf);
    });
    const recording: Recording = { atMs, ...secrets, rowCounts: await rowCountsAt(location), replies };
    writeRecorded(name, `${kind}/recording.json`, JSON.stringify(recording));
    console.log(`${kind}: ${replies.length} replies`);
  } finally {
    await remove();
  }
}

/** Plain statements, less psql's own commands and a setting that PostgreSQL 15 does not know. */
function dumpOf(databaseUrl: string): string {
  const flags = ['--no-owner', '--no-privileges', '--no-comments', '--rows-per-insert=500', '--encoding=UTF8'];
  const dump = execFileSync('pg_dump', [...flags, databaseUrl], { encoding: 'utf8', maxBuffer: 2 ** 26 });
  return dump.replace(/^(\\(un)?restrict |SET transaction_timeout ).*\n/gm, '');
}

/** Connects without `openDatabase`, which would migrate the store. */
async function rowCountsAt({ dataDir, databaseUrl }: StoreLocation): Promise<Record<string, number>> {
  const db = databaseUrl
    ? connectToPostgres(databaseUrl, pino())
    : new Kysely<Tables>({ dialect: sqliteDialect(sqliteFileIn(dataDir)) });
  return rowCountsOf(db).finally(() => db.destroy());
}
