import { afterAll, expect, onTestFinished, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { listAlarms } from '../../../contract/alarms/alarms';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import * as mine from '../../../contract/owner-app/piles';
import { retirePile } from '../../../contract/piles/pile-life';
import { getDiagnosis } from '../../../contract/service-desk/diagnosis';
import * as api from '../../../contract/supplies/supplies';
import { sendApplication } from '../../../contract/work-orders/applications';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { startPile } from '../../../simulator/pile';
import { dialFor } from '../../../simulator/protocols';
import { passTime } from '../../testing/test-clock';
import { addDepartment } from '../../testing/test-department';
import { addFirm, addMaker, applicationOf, inDays } from '../../testing/test-installations';
import { appOf } from '../../testing/test-owners';
import { addPile, at, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { addPileOf } from '../../testing/test-ykc';

const server = await startTestServer();
afterAll(server.close);

const CAR = { needWh: 60_000, powerW: 7000 };
const eventually = (read) => expect.poll(read, { interval: 100, timeout: 40_000 });
const pilesOn = async (supplyId) => (await server.call(api.listSupplyPiles, { supplyId })).list;
const fieldOn = async (supplyId, field) => (await pilesOn(supplyId)).map((pile) => pile[field]);
const allowedOn = async (id) => (await server.call(api.getSupply, { id })).phases[0].allowedAmps;
const alarmsOf = async ({ code }) => (await server.call(listAlarms, { pileCode: code })).list.map(({ cause }) => cause);

async function supplyWith(piles, fields) {
  const wired = piles.map(({ code }) => ({ code, phase: 'L1' }));
  return (await server.call(api.editSupply, { name: `车库 ${piles[0]?.code}`, maxAmps: 32, piles: wired, ...fields }))
    .id;
}

async function simulated(protocol = 'ocpp1.6') {
  const pile = await addPile(server, { protocol, ratedKw: 7 });
  const [url, nameplate] = [
    `${server.url.replace('http', 'ws')}/ocpp`,
    { vendor: 'Test', model: 'Nest', firmware: '1' },
  ];
  const seen = { powerW: 0 };
  const onNews = (news) => news.kind === 'sampled' && Object.assign(seen, news);
  const dialling = dialFor(protocol, { url, code: pile.code, key: TEST_KEY, nameplate, ratedW: 7000 });
  const device = startPile({ meterWh: 0, sampleMs: 500, waitingCar: CAR, onNews }, dialling);
  onTestFinished(async () => void (await device.close()));
  return { ...pile, ...device, seen, plugIn: () => device.plugIn({ ...CAR, tag: pile.tag }) };
}

async function bare(answers = {}) {
  const pile = await addPile(server, { ratedKw: 7 });
  const link = await dial(server, pile);
  Object.assign(link.answers, answers);
  await link.call('BootNotification', { chargePointVendor: 'Test', chargePointModel: 'Nest' });
  await link.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
  return { ...pile, link };
}

async function garage(protocols, fields) {
  const piles = [];
  for (const protocol of protocols) piles.push(await simulated(protocol));
  const id = await supplyWith(piles, fields);
  await eventually(() => fieldOn(id, 'control')).toEqual(piles.map(() => 'full'));
  return { id, piles };
}

test.for(['ocpp1.6', 'ocpp2.0.1'])(
  '%s: a car queues, is told so, and charges when the other leaves',
  async (protocol) => {
    const { id, piles } = await garage([protocol, protocol], { maxAmps: 10 });
    // One after the other, since either of two that come together may go first.
    const [served, waiting] = piles;
    await served.plugIn();
    await eventually(() => served.seen.powerW).toBe(2200);
    await eventually(() => pilesOn(id)).toContainEqual(
      expect.objectContaining({ id: served.id, state: 'slowed', allowedAmps: 10 }),
    );
    await eventually(() => server.call(getDiagnosis, { pileId: served.id })).toMatchObject({
      list: [{ finding: 'charging', isSlowed: true, advice: expect.stringMatching(/slower for now/) }],
    });
    await waiting.plugIn();
    await eventually(() => pilesOn(id)).toContainEqual(
      expect.objectContaining({ id: waiting.id, state: 'queued', allowedAmps: 0 }),
    );
    await eventually(() => allowedOn(id)).toBe(10);
    await eventually(() => server.call(getDiagnosis, { pileId: waiting.id })).toMatchObject({
      list: [{ finding: 'queued' }],
    });
    const [plug] = (await (await appOf(server, waiting)).call(mine.piles)).list[0].plugs;
    expect(plug).toMatchObject({ state: 'queued', title: expect.stringMatching(/ready by/) });
    served.stopCharge('unplugged');
    await eventually(() => waiting.seen.powerW).toBe(2200);
  },
);

test('a cap and a meter take room away, and it comes back when they go', async () => {
  const { id, piles } = await garage(['ocpp1.6'], { maxAmps: 40 });
  await piles[0].plugIn();
  await eventually(() => allowedOn(id)).toBe(32);
  const cap = await server.call(api.addCap, {
    supplyId: id,
    amps: 8,
    to: new Date(Date.now() + HOUR_MS).toISOString(),
  });
  await eventually(() => piles[0].seen.powerW).toBe(8 * 220);
  await server.call(api.deleteCaps, { ids: [cap.id] });
  await eventually(() => allowedOn(id)).toBe(32);
  await server.call(api.reportMeter, { id, amps: [28, 0, 0] });
  await eventually(() => piles[0].seen.powerW).toBe(12 * 220);
  expect(await alarmsOf(piles[0])).toEqual([]);
  // The pile's own draw is taken off by its latest priced reading, which comes a moment after the pile has drawn it.
  const phases = async () => (await server.call(api.getSupply, { id })).phases;
  await eventually(async () => (await phases())[0].drawnAmps).toBe(12);
  await server.call(api.reportMeter, { id, amps: [28 + 12, 5, 0], includesPiles: true });
  expect((await phases()).map(({ otherAmps }) => otherAmps)).toEqual([28, 5, 0]);
  await server.call(api.reportMeter, { id, amps: [50, 0, 0] });
  await eventually(() => alarmsOf(piles[0])).toEqual(['overload']);
  expect((await server.call(api.getSupply, { id })).isSafe).toBe(false);
});

test('a supply above holds back the ones below it', async () => {
  const { id: parentId } = await server.call(api.editSupply, { name: '变压器', maxAmps: 20 });
  const cabinets = [await garage(['ocpp1.6'], { parentId }), await garage(['ocpp2.0.1'], { parentId })];
  for (const { piles } of cabinets) await piles[0].plugIn();
  await eventually(() => cabinets.reduce((sum, { piles }) => sum + piles[0].seen.powerW, 0)).toBe(20 * 220);
  const loop = await server.send(api.editSupply, {
    id: parentId,
    name: '变压器',
    maxAmps: 20,
    parentId: cabinets[0].id,
  });
  expect(Object.keys(loop.data.fields)).toEqual(['parentId']);
});

test('a pile that refuses limits, and one that takes none, count at their ratings', async () => {
  const piles = [
    await bare({ SetChargingProfile: { status: 'Rejected' } }),
    await addPileOf(server, 'ykc', { ratedKw: 7 }),
  ];
  const id = await supplyWith(piles, { maxAmps: 40 });
  await eventually(() => fieldOn(id, 'control')).toEqual(['none', 'none']);
  expect(await server.call(api.getSupply, { id })).toMatchObject({ isSafe: false, uncontrolledCount: 2 });
  expect(await allowedOn(id)).toBe(64);
});

test('a pile that draws more than it may raises an alarm, and so does the overload', async () => {
  const pile = await bare();
  const id = await supplyWith([pile], { maxAmps: 10 });
  await eventually(() => fieldOn(id, 'control')).toEqual(['full']);
  const orderId = await pile.link.start(new Date().toISOString(), 0);
  await eventually(async () => {
    passTime(MINUTE_MS / 4);
    const power = { measurand: 'Power.Active.Import', unit: 'W', value: '7000' };
    await pile.link.sample(orderId, new Date().toISOString(), { value: '1' }, power);
    return (await alarmsOf(pile)).sort();
  }).toEqual(['ignoresLimit', 'overload']);
});

test('a pile that is taken off, or retired, is no longer on the supply, which can then be deleted', async () => {
  const piles = [await bare(), await addPile(server)];
  const id = await supplyWith(piles, { maxAmps: 100 });
  await eventually(() => fieldOn(id, 'control')).toEqual(['full', 'offline']);
  expect((await server.send(api.deleteSupplies, { ids: [id] })).code).toBe(409);
  await server.call(retirePile, { code: piles[1].code, reason: '拆除' });
  expect(await fieldOn(id, 'code')).toEqual([piles[0].code]);
  piles[0].link.received.length = 0;
  await supplyWith([], { id });
  await eventually(() => piles[0].link.received.map(({ action }) => action)).toContain('ClearChargingProfile');
  await server.call(api.deleteSupplies, { ids: [id] });
});

test('"charge now" still holds once the pile is taken off', async () => {
  const { id, piles } = await garage(['ocpp1.6']);
  const [{ code, seen, plugIn }] = piles;
  const farDay = ((new Date().getDay() + 3) % 7) + 1;
  const plan = { kind: 'weekly', windows: [{ weekdays: [farDay], from: '01:00', to: '02:00' }] };
  const isDone = async (command) => {
    await server.call(sendCommand, { code, ...command });
    await untilAnswered();
  };
  const untilAnswered = () =>
    eventually(async () =>
      (await server.call(listCommands, { pileCode: code })).list.every(({ status }) => status === 'accepted'),
    ).toBe(true);
  await isDone({ action: 'setSchedule', plan });
  await plugIn();
  await eventually(() => fieldOn(id, 'state')).toEqual(['held']);
  await isDone({ action: 'chargeNow' });
  await supplyWith([], { id });
  await untilAnswered();
  seen.powerW = 0;
  await eventually(() => seen.powerW).toBeGreaterThan(6000);
});

test('bad piles are named, and nothing is saved', async () => {
  const [pile, taken] = [await addPile(server), await addPile(server)];
  await supplyWith([taken]);
  for (const [codes, words] of [
    [[pile.code, 'NO-SUCH'], 'NO-SUCH: there is no such pile'],
    [[pile.code, pile.code.toLowerCase()], 'listed twice'],
    [[pile.code, taken.code], 'on another supply'],
  ]) {
    const reply = await server.send(api.editSupply, {
      name: '坏的',
      maxAmps: 32,
      piles: codes.map((code) => ({ code })),
    });
    expect(reply.data.fields.piles).toContain(words);
  }
  expect((await server.call(api.listSupplies, { name: '坏的' })).total).toBe(0);
});

test("another department's supply cannot be read, capped or metered", async () => {
  const { member } = await addDepartment(server, '武汉', ['read:supply', 'write:supply']);
  const { departmentId } = await addDepartment(server, '长沙', []);
  const id = await supplyWith([], { departmentId });
  const replies = [
    await member.send(api.getSupply, { id }),
    await member.send(api.listSupplyPiles, { supplyId: id }),
    await member.send(api.getSupplyLoads, { supplyId: id }),
    await member.send(api.replaySupply, { supplyId: id }),
    await member.send(api.reportMeter, { id, amps: [0, 0, 0] }),
    await member.send(api.addCap, { supplyId: id, amps: 0, to: new Date(Date.now() + DAY_MS).toISOString() }),
  ];
  expect(replies.map(({ code }) => code)).toEqual([404, 404, 404, 404, 404, 400]);
});

test('a survey is told the emptiest phase, counting the surveys before it', async () => {
  const supplyId = await supplyWith([await addPile(server, { ratedKw: 7 })]);
  const [maker, firm] = [await addMaker(server, '车企'), await addFirm(server, '安装商')];
  const phases = [];
  for (const serial of [1, 2]) {
    const { id } = await server.call(sendApplication, { ...applicationOf(serial), clientId: maker.id });
    await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(7) });
    phases.push((await firm.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 30, supplyId })).phase);
  }
  expect(phases).toEqual(['L2', 'L3']);
});

test('a replay delivers all of a light history, and less on a smaller limit', async () => {
  const pile = await bare();
  await pile.link.charge(at('20:00'), at('24:00'), 20_000);
  const supplyId = await supplyWith([pile]);
  const { asItIs, asAsked } = await server.call(api.replaySupply, { supplyId, maxAmps: 10 });
  expect(asItIs).toMatchObject({ charges: 1, wantedWh: 20_000, deliveredWh: 20_000, readyCharges: 1 });
  // Four hours at 2.2 kW.
  expect(asAsked).toMatchObject({ readyCharges: 0, peakAmps: 10, deliveredWh: expect.closeTo(8800, -3) });

  const { id: parentId } = await server.call(api.editSupply, { name: '小变压器', maxAmps: 10 });
  await supplyWith([pile], { id: supplyId, parentId });
  expect((await server.call(api.replaySupply, { supplyId, maxAmps: 400 })).asAsked.peakAmps).toBe(10);
});
