import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../calendar/business-time';
import { createServer } from '../app';
import { requestCommand } from '../features/commands/send';
import { hashPileKey } from '../features/piles/keys';
import { SYSTEM } from '../kernel/actor';
import { readSettings } from '../platform/settings';
import { COMMAND_KINDS } from '../wiring/command-kinds';
import { runDemoFleet, seedDemo } from './demo';

const dataDir = mkdtempSync(join(tmpdir(), 'homepile-demo-'));
let [server, fleet, url] = [];

const rows = async (query) => (await sql.raw(query).execute(server.app.db)).rows;
const count = async (from) => (await rows(`select count(*) as n from ${from}`))[0].n;
const flagged = () => rows(`select id, status, flags from orders where flags <> '[]'`);

async function start(expectedOnline = 219) {
  server = await createServer(readSettings({ demo: true, dataDir, port: '0' }));
  await seedDemo(server.app);
  url = await server.listen();
  fleet = await runDemoFleet(server.app, `${url.replace('http', 'ws')}/ocpp`);
  await vi.waitFor(
    async () => {
      expect(await count('piles where "linkId" is not null')).toBe(expectedOnline);
      expect(await count(`piles where status = 'faulted'`)).toBe(3);
      expect(await count('orders where "staleSinceMs" is not null')).toBe(0);
    },
    { timeout: 50_000 },
  );
}

async function stop() {
  await fleet.stop();
  await server.close();
}

async function expectSoundOrders() {
  const ofOrder = 'from "billLines" where "orderId" = orders.id';
  const lines = (what) => `(select coalesce(sum(${what}), 0) ${ofOrder})`;
  const differs = `"energyWh" <> ${lines('"energyWh"')} or "amountFen" <> ${lines('"electricityFen" + "serviceFen"')}`;
  expect(await count(`orders where status = 'finished' and (${differs})`)).toBe(0);

  const before = (column) => `lag("${column}") over (partition by "pileId" order by "startedAtMs")`;
  const pairs = `select *, ${before('stopMilliWh')} as meter, ${before('endedAtMs')} as free from orders where flags = '[]'`;
  expect(await count(`(${pairs}) as pairs where "startMilliWh" < meter or "startedAtMs" < free`)).toBe(0);
  expect(await count(`orders where "startedAtMs" > ${Date.now()} or "endedAtMs" > ${Date.now()}`)).toBe(0);
}

beforeAll(async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-08-12T21:00:00+08:00'), shouldAdvanceTime: true });
  await start();
}, 180_000);

afterAll(async () => {
  await stop();
  vi.useRealTimers();
  rmSync(dataDir, { recursive: true });
});

test('six months of history add up, with only the mishaps that were put there', async () => {
  expect(await count('piles where "lastSeenAtMs" is not null')).toBe(240);
  expect(await rows('select distinct protocol from piles where "linkId" is not null')).toHaveLength(3);
  expect(await count('orders')).toBeGreaterThan(8000);
  expect(await rows('select min(day) as day from orders')).toEqual([{ day: expect.stringMatching(/^2026-02/) }]);
  await expectSoundOrders();

  expect((await flagged()).map(({ status, flags }) => `${status} ${JSON.parse(flags)}`).sort()).toEqual([
    'finished cardRefused',
    'finished corrected,energyImpossible,settled',
    'finished endedByOperator',
    ...Array(2).fill('finished readingsDropped'),
    'finished refunded',
    ...Array(2).fill('finished stopReadingUnusable'),
    'finished superseded',
    ...Array(3).fill('finished trialCharge'),
    ...Array(3).fill('review energyImpossible'),
    'review energyUnknown',
  ]);
  expect(await count('"unmatchedStops"')).toBe(3);
  expect(await rows('select distinct "tariffVersionId" from orders')).toHaveLength(6);
  expect(await count('orders where "surchargeFen" > 0')).toBeGreaterThan(20);
});

test('it has work orders at every stage, every kind of dated record, guests and adjusted statements', async () => {
  expect(await rows('select distinct stage from "workOrders"')).toHaveLength(7);
  const records = ['"pileSwaps"', '"pileSites" where "closingWh" > 0', 'ownerships where "isRetirement" = 1'];
  for (const from of [...records, 'ownerships where reason is not null and "ownerId" > 0'])
    expect(await count(from)).toBe(1);
  expect(await rows('select distinct "shareId" from orders where "ownerFen" > 0')).toHaveLength(4);
  expect(await rows('select distinct kind from "sharePayments"')).toHaveLength(3);
  expect(await rows('select max(month) as month from "statementEntries"')).toEqual([{ month: '2026-06' }]);
});

test.each(['admin', 'editor', 'test', 'installer'])('%s signs in with the demo password', async (username) => {
  const response = await fetch(`${url}/api/Login/index`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ username, password: '123456' }),
  });
  expect(response.status).toBe(200);
});

async function command({ pileId, action }) {
  const [pile] = await rows(`select * from piles where id = ${pileId}`);
  await server.app.change(SYSTEM, (change) => requestCommand(change, COMMAND_KINDS, pile, { action }));
}

test('troubled piles have one alarm each, and scheduled ones accept their schedules', async () => {
  expect(await count(`alarms where kind = 'fault' and "endedAtMs" is null and count >= 20`)).toBe(3);
  expect(await count(`alarms where "endedAtMs" is not null`)).toBeGreaterThan(50);
  await expect.poll(() => count(`schedules where status = 'pending'`)).toBe(2);
  expect(await count(`schedules where status = 'active'`)).toBeGreaterThan(15);
});

test('it has unknown piles, and uploads of logs that its piles have finished', async () => {
  expect(await count('"unknownPiles"')).toBe(2);
  await expect.poll(() => count(`"pileTransfers" where stage = 'done'`)).toBe(5);
});

test.each(['ocpp1.6', 'ocpp2.0.1', 'ykc'])(
  'a charge from the history is live on its %s pile, and obeys commands',
  async (protocol) => {
    const open = await rows(
      `select id, "pileId" from orders where status = 'charging' and "powerW" > 1000 and "pileId" not in (select "pileId" from schedules) and "pileId" in (select id from piles where protocol = '${protocol}')`,
    );
    expect(open.length).toBeGreaterThan(0);
    const { id: orderId, pileId } = open[0];
    await command({ pileId, action: 'stop' });
    await expect
      .poll(() => rows(`select status, "stopReason", flags from orders where id = ${orderId}`))
      .toEqual([{ status: 'finished', stopReason: 'Remote', flags: '[]' }]);
    await command({ pileId, action: 'start' });
    await expect.poll(() => count(`orders where "pileId" = ${pileId} and status = 'charging'`)).toBe(1);
  },
);

test.each([
  ['at once', 0],
  ['after an hour', HOUR_MS],
  ['after days', 9 * DAY_MS + 14 * HOUR_MS],
])('a restart %s carries on cleanly', async (_, gapMs) => {
  const before = await flagged();
  await stop();
  vi.setSystemTime(Date.now() + gapMs);
  await start();

  await expectSoundOrders();
  expect(await flagged()).toEqual(before);
  await expect.poll(() => count(`schedules where status = 'active' and "acceptedAtMs" is null`)).toBe(0);
  expect(await count('"unmatchedStops"')).toBe(3);
  expect(await count(`orders where "startedAtMs" > ${Date.now() - 6 * HOUR_MS}`)).toBeGreaterThan(4);
  expect(await count(`orders where status = 'charging' and "startedAtMs" < ${Date.now() - DAY_MS}`)).toBe(0);
});

test('a pile that was given a new key is left to its new master', async () => {
  const keyHash = hashPileKey('a key that someone chose');
  await server.app.db.updateTable('piles').set({ keyHash }).where('code', '=', 'WH0001').execute();
  await stop();
  await start(218);
  expect(await rows(`select "keyHash", "linkId" from piles where code = 'WH0001'`)).toEqual([
    { keyHash, linkId: null },
  ]);
});
