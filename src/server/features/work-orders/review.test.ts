import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { lastDayOfTerm } from '../../../calendar/months';
import { listNotices } from '../../../contract/accounts/notices';
import { editRole } from '../../../contract/accounts/roles';
import { editElectrician } from '../../../contract/firms/electricians';
import { listOrders } from '../../../contract/orders/orders';
import { listPiles } from '../../../contract/piles/piles';
import { listLog } from '../../../contract/system/system-log';
import { editWebhook } from '../../../contract/webhooks/webhooks';
import { sendApplication } from '../../../contract/work-orders/applications';
import { setDeadline } from '../../../contract/work-orders/dispatching';
import { recordCustomerPayment, recordCustomerRefund } from '../../../contract/work-orders/payments';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder, listWorkOrders, reachSite, removePhoto } from '../../../contract/work-orders/work-orders';
import {
  addFirm,
  addMaker,
  applicationOf,
  inDays,
  PASSING,
  sendPhoto,
  surveyedBy,
} from '../../testing/test-installations';
import { dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);
afterEach(() => vi.useRealTimers());

const extras = [{ name: '立柱', unit: '根', priceFen: 30_000 }];
const terms = {
  packageM: 20,
  fenPerMetre: 4000,
  deviceYears: 6,
  extras,
  photoSlots: ['铭牌', '接地'],
  strictReview: true,
};
const maker = await addMaker(server, '甲汽车', terms);
const firm = await addFirm(server, '一队');
const detail = (id, client = server) => client.call(getWorkOrder, { id });
const reasonOf = async (reply) => (await reply).data?.reason ?? 'done';
const photograph = (id, slots = terms.photoSlots) => Promise.all(slots.map((slot) => sendPhoto(firm, { id, slot })));

test("an installation goes by its client's terms, is returned by name, and passes on our own evidence", async () => {
  const id = await surveyedBy(server, firm, maker.id, 1);
  const { password } = await firm.call(steps.bindPile, { id, pileCode: 'REV1' });
  const handIn = () => firm.send(steps.recordInstallation, { id, cableM: 25, extras: [{ name: '立柱', quantity: 1 }] });
  await photograph(id, ['铭牌']);
  expect((await handIn()).msg).toBe('These photos are missing: 接地');
  for (const _ of [1, 2]) await sendPhoto(firm, { id, slot: '接地', uploadKey: 'sent twice' });
  await handIn();
  expect(await detail(id)).toMatchObject({
    quoteFen: 40_000,
    feeFen: 50_000,
    photos: { length: 2 },
    evidence: { lastSeenAt: null },
  });

  expect(await reasonOf(firm.send(steps.recordAcceptance, { id, ...PASSING }))).toBe('ownWork');
  expect(await reasonOf(server.send(steps.recordAcceptance, { id, ...PASSING }))).toBe('evidenceMissing');
  await server.call(steps.returnWork, { id, returnedPhotos: ['接地'], returnedItems: ['trial'], note: '看不清' });
  expect([await reasonOf(handIn()), (await firm.call(listNotices)).list[0].notice]).toEqual([
    'photosMissing',
    expect.stringContaining('failed its review'),
  ]);

  await photograph(id, ['接地']);
  const link = await dial(server, { code: 'REV1', tag: '' }, { key: password });
  await link.charge(new Date(Date.now() - 30_000).toISOString(), new Date().toISOString(), 40);
  await handIn();
  await server.call(steps.recordAcceptance, { id, ...PASSING });
  const done = await detail(id, maker);
  expect(done).toMatchObject({ stage: 'done', returns: 1, lateMs: 0, evidence: { trialCharges: [{ energyWh: 40 }] } });
  expect(done.warranties[0].lastDay).toBe(lastDayOfTerm(inDays(0), 6));
  expect([(await maker.call(listPiles)).total, (await maker.call(listOrders)).total]).toEqual([1, 1]);
});

test('nobody passes what they installed, and passing with no trial takes a reason', async () => {
  const id = await surveyedBy(server, firm, maker.id, 2);
  await photograph(id);
  await server.call(steps.recordInstallation, { id, pileCode: 'REV2', cableM: 20 });
  const reviewer = await server.addUser(['Editor']);
  const pass = (client, more) =>
    reasonOf(client.send(steps.recordAcceptance, { id, ...PASSING, withoutEvidence: true, ...more }));
  expect([await pass(server), await pass(reviewer), await pass(reviewer, { note: '地库没有信号' })]).toEqual([
    'ownWork',
    'required',
    'done',
  ]);
});

test('cancelling and changing a deadline are permissions of their own, and a maker does no field work', async () => {
  await server.call(editRole, { role: 'Clerk', btnRolesCheckedList: ['read:workOrder', 'write:workOrder'] });
  const clerk = await server.addUser(['Clerk']);
  const id = await surveyedBy(server, firm, maker.id, 3);
  const later = { id, deadline: inDays(20), departmentId: firm.departmentId, reason: 'asked' };
  const replies = await Promise.all([
    clerk.send(steps.cancelWorkOrder, later),
    clerk.send(setDeadline, later),
    clerk.send(steps.dispatchWorkOrder, later),
    firm.send(setDeadline, later),
    maker.send(steps.recordInstallation, { id, pileCode: 'REV3', cableM: 9 }),
    maker.send(steps.dispatchWorkOrder, later),
    sendPhoto(maker, { id }),
  ]);
  expect(replies.map(({ code }) => code)).toEqual(Array(7).fill(403));
});

test('an installer calls their own job with no reason, on the record, and names a certified electrician', async () => {
  const crew = await addFirm(server, '二队');
  const id = await surveyedBy(server, crew, maker.id, 4);
  expect(await crew.call(reachSite, { id, how: 'navigate' })).toEqual({ value: '湖北省武汉市洪山区珞喻路4号' });
  expect((await server.call(listLog, { action: '/workOrder/reach' })).list).toMatchObject([{ subject: `#${id}` }]);
  expect(await reasonOf(server.send(reachSite, { id, how: 'call' }))).toBe('notOwnJob');
  await crew.call(steps.recordContact, { id, appointmentAt: `${inDays(1)}T09:30` });
  expect((await detail(id)).appointmentAt).toBe(`${inDays(1)}T01:30:00.000Z`);

  const hire = async (certificateCode, days) =>
    (await crew.call(editElectrician, { firmId: crew.id, name: '老王', certificateCode, validUntil: inDays(days) })).id;
  for (const slot of terms.photoSlots) await sendPhoto(crew, { id, slot });
  const by = (electricianId) =>
    reasonOf(crew.send(steps.recordInstallation, { id, pileCode: 'REV4', cableM: 9, electricianId }));
  const [lapsed, valid] = [await hire('T1', -1), await hire('T2', 0)];
  expect([await by(undefined), await by(lapsed), await by(valid)]).toEqual(['required', 'certificateExpired', 'done']);
});

test("the customer's payments add up to the fee, and can be put right", async () => {
  const id = await surveyedBy(server, firm, maker.id, 5);
  const pay = (endpoint, amountFen) => reasonOf(firm.send(endpoint, { id, amountFen, method: 'wechat', note: 'n' }));
  expect([await pay(recordCustomerPayment, 40_001), await pay(recordCustomerPayment, 40_000)]).toEqual([
    'overpayment',
    'done',
  ]);
  await server.call(steps.cancelWorkOrder, { id, reason: 'withdrawn' });
  const owedBack = async () => (await server.call(listWorkOrders, { payment: 'overpaid' })).total;
  expect([
    await owedBack(),
    await pay(recordCustomerRefund, 40_001),
    await pay(recordCustomerRefund, 40_000),
    await owedBack(),
  ]).toEqual([1, 'overpayment', 'done', 0]);
});

test("a client's webhook is told each step of its own work, and nothing personal", async () => {
  const bodies = [];
  const receiver = createServer(async (request, response) => {
    bodies.push(await json(request));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  onTestFinished(() => receiver.close());
  const url = `http://127.0.0.1:${receiver.address().port}`;
  await server.call(editWebhook, { name: 'ERP', format: 'plain', url, secret: 's'.repeat(16), clientId: maker.id });
  await surveyedBy(server, firm, (await addMaker(server, '乙汽车')).id, 6);
  await surveyedBy(server, firm, maker.id, 7);

  await expect.poll(() => bodies.length).toBe(3);
  const told = bodies
    .toSorted((a, b) => a.id - b.id)
    .map(({ event, workOrder }) => `${event} ${workOrder.orderCode} ${workOrder.stage}`);
  expect(told).toEqual(['dispatch', 'survey', 'install'].map((stage) => `workOrder.changed M-7 ${stage}`));
  expect(JSON.stringify(bodies)).not.toMatch(/车主|13500000007|珞喻路/);
});

test('a firm gives itself no work, and what it handed in stays its own and stays whole', async () => {
  const application = { ...applicationOf(90), clientId: maker.id, managingDepartmentId: firm.departmentId };
  const { id } = await server.call(sendApplication, application);
  const dispatch = (by, { departmentId }) =>
    by.send(steps.dispatchWorkOrder, { id, departmentId, deadline: inDays(7) });
  expect((await dispatch(firm, firm)).msg).toBe('A firm cannot give itself work');
  await dispatch(server, firm);
  expect(await reasonOf(dispatch(firm, firm))).toBe('done');
  await firm.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 30 });
  await photograph(id);
  await firm.call(steps.recordInstallation, { id, pileCode: 'REV90', cableM: 30 });

  expect(await reasonOf(dispatch(server, await addFirm(server, '后来的一队')))).toBe('stepNotAllowed');
  const photoId = (await detail(id)).photos[0].id;
  expect(await reasonOf(firm.send(removePhoto, { id, photoId }))).toBe('stepNotAllowed');

  const money = { id, amountFen: 100, method: 'cash', note: 'x' };
  await firm.call(recordCustomerPayment, money);
  await server.call(steps.recordAcceptance, { id, ...PASSING, withoutEvidence: true, note: 'seen on site' });
  expect(await reasonOf(firm.send(recordCustomerRefund, money))).toBe('forbidden');
  expect(await reasonOf(server.send(recordCustomerRefund, money))).toBe('done');
});

test("a client's new site is noted when it leaves the firm's territory, and is not taken after the survey", async () => {
  const resend = (serial) =>
    maker.call(sendApplication, { ...applicationOf(serial), regionCode: '110105', address: '建国路1号' });
  const { id } = await maker.call(sendApplication, applicationOf(91));
  await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(7) });
  expect(await resend(91)).toMatchObject({
    outcome: 'updated',
    notes: [expect.stringContaining('outside the territory')],
  });
  expect((await detail(id)).regionCode).toBe('110105');

  const surveyed = await surveyedBy(server, firm, maker.id, 92);
  expect(await resend(92)).toMatchObject({
    outcome: 'unchanged',
    notes: [expect.stringContaining('has been surveyed')],
  });
  expect((await detail(surveyed)).regionCode).toBe('420111');
});
