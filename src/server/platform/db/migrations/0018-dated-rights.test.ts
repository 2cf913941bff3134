import { Kysely, sql } from 'kysely';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { newStore } from '../../../testing/test-process';
import { migrate } from '../migrate';
import { connectToPostgres, sqliteFileIn } from '../open';
import { sqliteDialect } from '../sqlite';

test("an older store's orders tell who held its cards, and a cancelled installation is remembered", async () => {
  const { dataDir, databaseUrl } = (await newStore()).location;
  const db = databaseUrl
    ? connectToPostgres(databaseUrl, pino({ level: 'silent' }))
    : new Kysely({ dialect: sqliteDialect(sqliteFileIn(dataDir)) });
  onTestFinished(() => db.destroy());
  const dialect = databaseUrl ? 'postgres' : 'sqlite';
  await migrate(db, dialect, '0014-reading-numbers');
  const add = (table, rows) => db.insertInto(table).values(rows).execute();
  await add(
    'owners',
    [1, 2].map((id) => ({ id, name: `${id}`, phone: '', createdAtMs: 0 })),
  );
  await add('piles', { id: 1, code: 'A', protocol: 'ocpp1.6', ratedW: 7000, createdAtMs: 0 });
  await add('cards', { tag: 'REISSUED', ownerId: 2, createdAtMs: 9400 });
  await add('workOrders', { kind: 'install', stage: 'cancelled', pileId: 1, createdAtMs: 0, endedAtMs: 500 });
  const common = {
    pileId: 1,
    connector: 1,
    startKey: '',
    startMethod: 'card',
    ratedW: 7000,
    startArrivedAtMs: 0,
    endedBy: 'pile',
    status: 'finished',
    day: '1970-01-01',
    flags: '[]',
  };
  const order = (tag, payerId, startedAtMs, notedFlags = '[]') => ({
    ...common,
    tag,
    payerId,
    startedAtMs,
    notedFlags,
  });
  await add('orders', [
    order('REISSUED', 1, 1000),
    order('REISSUED', 1, 2000),
    order('REISSUED', 2, 10_000),
    order('STRANGE', 1, 3000, '["cardRefused"]'),
  ]);

  await migrate(db, dialect);

  const rowsOf = async (query) => (await sql.raw(query).execute(db)).rows.map((row) => Object.values(row));
  expect(await rowsOf('select tag, "fromMs", "ownerId" from "cardHolders" order by id')).toEqual([
    ['REISSUED', 1000, 1],
    ['REISSUED', 2001, null],
    ['REISSUED', 9000, 2],
  ]);
  expect(await rowsOf('select "fromMs", "ownerId" from ownerships')).toEqual([[500, null]]);
  expect(await rowsOf("select value from installation where name = 'refuseOddReadings'")).toEqual([['false']]);
});
