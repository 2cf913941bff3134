import { afterAll, expect, test, vi } from 'vitest';
import { editDepartment } from '../../../../contract/accounts/departments';
import { listNotices } from '../../../../contract/accounts/notices';
import { editRole } from '../../../../contract/accounts/roles';
import {
  acknowledgeAlarms,
  closeAlarms,
  countAlarms,
  editAlarmRules,
  getAlarm,
  getAlarmRules,
  listAlarms,
  snoozeAlarms,
} from '../../../../contract/alarms/alarms';
import { listIncidents } from '../../../../contract/alarms/incidents';
import { getDiagnosis } from '../../../../contract/service-desk/diagnosis';
import { passTime } from '../../../testing/test-clock';
import { addPile, dial } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { incidentWatch } from './watch';

const server = await startTestServer();
afterAll(server.close);

const RULES = { offlineMinutes: 120, stuckMinutes: 720 };
await server.call(editAlarmRules, { ...RULES, incidentPiles: 4, incidentSeconds: 1 });
const { id: departmentId } = await server.call(editDepartment, { name: 'Branch' });
await server.call(editRole, {
  role: 'Local',
  btnRolesCheckedList: ['read:alarm', 'write:alarm'],
  limitedToDepartment: true,
});
const local = await server.addUser(['Local'], departmentId);

const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });
const notices = async (client) =>
  (await client.call(listNotices)).list.map(({ notice }) => notice.replace(/<.*?>/g, ''));
const openOnes = async (client = server) => (await client.call(listIncidents, { open: true })).list;

async function city(regionCode) {
  const piles = [];
  for (let n = 0; n < 5; n++)
    piles.push(await addPile(server, { regionCode, departmentId: n < 2 ? departmentId : null }));
  return { piles, links: await Promise.all(piles.map((pile) => dial(server, pile))) };
}

test('piles that drop together are one incident with one notice, within each scope, until they return', async () => {
  await city('310101');
  const { piles, links } = await city('420111');
  for (const { socket } of links) socket.close();
  await soon(async () =>
    expect(await notices(server)).toEqual(['Incident (5 piles) · 湖北省 武汉市: Offline together']),
  );
  const [incident] = await openOnes();
  expect(incident).toMatchObject({ basis: 'city', piles: 5, openAlarms: 5 });
  expect(await openOnes(local)).toMatchObject([{ id: incident.id, piles: 2 }]);
  expect(await notices(local)).toEqual(['Incident (2 piles) · 湖北省 武汉市: Offline together']);
  expect((await server.call(listAlarms, { inIncident: false })).total).toBe(0);
  expect((await server.call(getDiagnosis, { pileId: piles[0].id })).list).toMatchObject([{ incidentId: incident.id }]);

  await local.call(acknowledgeAlarms, { filter: { incidentId: incident.id } });
  expect((await server.call(listAlarms, { status: 'acknowledged' })).total).toBe(2);
  expect((await server.send(acknowledgeAlarms, { filter: { incident: 1 } })).code).toBe(400);

  await Promise.all(piles.map((pile) => dial(server, pile)));
  await soon(async () => expect(await openOnes()).toEqual([]));
  expect(await notices(server)).toHaveLength(1);
});

test('so are faults; a snooze hides their alarms until it is over', async () => {
  const { links } = await city('440106');
  const fault = { connectorId: 1, status: 'Faulted', errorCode: 'UnderVoltage' };
  await Promise.all(links.map((link) => link.call('StatusNotification', fault)));
  await soon(async () =>
    expect(await openOnes()).toMatchObject([{ cause: 'underVoltage', basis: 'city', openAlarms: 5 }]),
  );

  await server.call(snoozeAlarms, { filter: { cause: 'underVoltage' }, hours: 1 });
  expect(await server.call(countAlarms)).toMatchObject({ open: 5, unacknowledged: 0 });
  const [{ id }] = (await server.call(listAlarms, { snoozed: true })).list;
  await server.call(snoozeAlarms, { ids: [id], hours: 0 });
  expect((await server.call(getAlarm, { id })).notes.map(({ kind }) => kind)).toEqual(['snoozed', 'woken']);
  await server.app.commit((tx) =>
    tx.updateTable('alarms').set({ snoozedUntilMs: 1 }).where('snoozedUntilMs', '>', 0).execute(),
  );
  await soon(async () => expect(await server.call(countAlarms)).toMatchObject({ unacknowledged: 5 }));

  await server.call(closeAlarms, { filter: {}, reason: '电网已恢复' });
  await soon(async () => expect(await openOnes()).toEqual([]));
});

test('rules that are saved without the incident fields keep them', async () => {
  await server.call(editAlarmRules, RULES);
  expect(await server.call(getAlarmRules)).toMatchObject({ incidentPiles: 4, incidentSeconds: 1 });
});

test("the server's own restart is no incident", async () => {
  await server.restart();
  const look = incidentWatch(server.app, Date.now() + 1);
  passTime(5000);
  await look();
  expect(await openOnes()).toEqual([]);
});
