import { afterEach, beforeEach, expect, test } from 'vitest';
import {
  cancelBulkJob,
  getBulkJob,
  listBulkJobs,
  listBulkResults,
  startBulkJob,
} from '../../../../contract/commands/bulk';
import { listCommands, sendCommand } from '../../../../contract/commands/commands';
import { getUpkeep } from '../../../../contract/commands/maintenance';
import { listSchedules } from '../../../../contract/power/schedules';
import { addDepartment } from '../../../testing/test-department';
import { addPile, dial } from '../../../testing/test-pile';
import { startTestServer, type TestServer } from '../../../testing/test-server';

const VALLEY = { action: 'setSchedule', plan: { kind: 'valley' } } as const;
let server: TestServer;
beforeEach(async () => {
  server = await startTestServer();
});
afterEach(() => server.close());

const progress = (id, client = server) => expect.poll(() => client.call(getBulkJob, { id }));

test('each pile gets its own result, and an offline one gets its turn after a restart', async () => {
  const [takes, refuses, away] = [await addPile(server), await addPile(server), await addPile(server)];
  await addPile(server, { tariffId: null });
  await addPile(server, { code: 'ELSEWHERE' });
  await (await dial(server, takes)).call('Heartbeat', {});
  const link = await dial(server, refuses);
  link.answers.SetChargingProfile = { status: 'Rejected' };
  await link.call('Heartbeat', {});

  const { id } = await server.call(startBulkJob, { piles: { filter: { code: 'HP' } }, command: VALLEY });
  await progress(id).toMatchObject({ total: 4, accepted: 1, failed: 1, skipped: 1, pending: 1, offline: 1 });
  expect((await server.call(listBulkResults, { jobId: id })).list).toMatchObject([
    { outcome: 'skipped', detail: 'This pile has no tariff to take valley hours from' },
    { id: away.id, outcome: 'queued', online: false },
    { id: refuses.id, outcome: 'rejected', detail: 'Rejected' },
    { id: takes.id, outcome: 'accepted', detail: null },
  ]);
  expect((await server.call(listCommands, { failed: true })).list).toMatchObject([{ pileId: refuses.id }]);

  await server.restart();
  await (await dial(server, away)).call('Heartbeat', {});
  await progress(id).toMatchObject({ accepted: 2, pending: 0 });
});

test('withdrawing a job leaves each pile with the schedule that it holds', async () => {
  const [held, bare] = [await addPile(server), await addPile(server)];
  await (await dial(server, held)).call('Heartbeat', {});
  const first = await server.call(startBulkJob, { piles: { ownerIds: [held.ownerId] }, command: VALLEY });
  await progress(first.id).toMatchObject({ total: 1, accepted: 1 });
  await server.restart();

  const command = { action: 'setSchedule', plan: { kind: 'limit', limitKw: 5 } } as const;
  const { id } = await server.call(startBulkJob, { piles: { ids: [held.id, bare.id] }, command });
  await progress(id).toMatchObject({ offline: 2 });
  await server.call(cancelBulkJob, { id });
  await progress(id).toMatchObject({ skipped: 2, pending: 0 });
  expect((await server.call(listSchedules, {})).list).toMatchObject([
    { id: held.id, status: 'active', plan: VALLEY.plan },
  ]);
});

test('withdrawing jobs leaves what a pile was waiting for before them', async () => {
  const pile = await addPile(server);
  const ykc = await addPile(server, { protocol: 'ykc', code: '32010600019236', password: undefined });
  const limits = (powerPercent) => ({ action: 'setWorkLimits', locked: false, powerPercent });
  const earlier = [
    await server.call(sendCommand, { code: pile.code, ...VALLEY }),
    await server.call(sendCommand, { code: pile.code, action: 'sendCards' }),
    await server.call(sendCommand, { code: ykc.code, ...limits(50) }),
  ];
  const limit = (limitKw) => ({ action: 'setSchedule', plan: { kind: 'limit', limitKw } });
  const jobs = [];
  for (const command of [limit(5), limit(6), limits(80), { action: 'sendCards' }]) {
    jobs.push(await server.call(startBulkJob, { piles: { ids: [pile.id, ykc.id] }, command }));
  }
  await progress(jobs.at(-1).id).toMatchObject({ offline: 1, skipped: 1 });
  for (const job of jobs) await server.call(cancelBulkJob, job);

  for (const { id } of jobs) await progress(id).toMatchObject({ pending: 0 });
  expect((await server.call(listCommands, { status: 'queued' })).list).toMatchObject(earlier.toReversed());
  expect(await server.call(getUpkeep, { pileId: ykc.id })).toMatchObject({ powerPercent: 50, limitsPending: true });
  expect((await server.call(listSchedules, {})).list).toMatchObject([{ status: 'pending', plan: VALLEY.plan }]);
});

test("a job reaches, and shows, only the caller's department", async () => {
  const { departmentId, member } = await addDepartment(server, 'South', ['read:pile', 'write:pile']);
  const [own, foreign] = [await addPile(server, { departmentId }), await addPile(server)];
  const start = (client, piles) => client.call(startBulkJob, { piles, command: { action: 'stop' } });
  const [all, theirs] = [await start(server, { filter: {} }), await start(server, { ids: [foreign.id] })];
  await progress((await start(member, { filter: {} })).id).toMatchObject({ total: 1, skipped: 1 });
  expect((await member.call(listBulkResults, { jobId: all.id })).list).toMatchObject([{ id: own.id }]);
  expect((await member.call(listBulkJobs, {})).list).toMatchObject([{ total: 1 }, { id: all.id, total: 1 }]);
  expect((await member.send(cancelBulkJob, { id: theirs.id })).code).toBe(404);
  await expect(start(member, { ids: [foreign.id] })).rejects.toThrow('409: No pile matches');
});

test('a choice that is missing or misspelt never means every pile', async () => {
  await addPile(server);
  for (const piles of [{}, { id: [1] }, { ids: [] }, { filter: { kode: 'X' } }]) {
    expect((await server.send(startBulkJob, { piles, command: VALLEY })).code).toBe(400);
  }
});
