import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { commentOnAlarm, listAlarms } from '../../../../contract/alarms/alarms';
import { listPileMessages } from '../../../../contract/connections/connections';
import { IMPORTS } from '../../../../contract/imports/imports';
import { endOrder } from '../../../../contract/orders/orders';
import { deleteCards, editCard } from '../../../../contract/owners/cards';
import { editCar } from '../../../../contract/owners/cars';
import { editOwner } from '../../../../contract/owners/owners';
import { eraseOwner, revealPhone } from '../../../../contract/owners/privacy';
import { transferPile } from '../../../../contract/piles/pile-life';
import { deletePiles, editPile, revealAddress } from '../../../../contract/piles/piles';
import { cancelWorkOrder, commentOnWorkOrder, openRepair } from '../../../../contract/work-orders/work-order-steps';
import { upload } from '../../../testing/test-files';
import { at, dial, TEST_KEY } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);
afterEach(() => vi.useRealTimers());

/** Every row of every table, as text. When a pile was last heard from moves by itself. */
async function allRows() {
  const { db } = server.app;
  const all = [];
  for (const { name } of await db.introspection.getTables()) {
    if (name.includes('_search')) continue;
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    all.push(...rows.map((row) => `${name} ${JSON.stringify({ ...row, lastSeenAtMs: 0 })}`));
  }
  return all;
}

async function addHome(name, phone, code, tag) {
  const owner = await server.call(editOwner, { name, phone, note: `${name}周末在家` });
  const card = await server.call(editCard, { ownerId: owner.id, tag });
  const fields = { code, protocol: 'ocpp1.6', ratedKw: 11, password: TEST_KEY, tariffId: 1 };
  const pile = await server.call(editPile, { ...fields, name: `${name}家`, address: '青禾街12号', ownerId: owner.id });
  return { name, phone, code, tag, ownerId: owner.id, cardId: card.id, pileId: pile.id };
}

/** Types the owner's name into every kind of free text that hangs from their records. */
async function leaveTraces({ name, phone, code, tag, ownerId, pileId }, startedAt = at('06:00')) {
  const link = await dial(server, { code, tag });
  await server.call(endOrder, { id: await link.start(startedAt, 0), reason: `${name}要求结束` });
  await link.stop(999_999, startedAt, 1, { idTag: tag });
  await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode: 'GroundFailure' });
  await link.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
  const [alarm] = (await server.call(listAlarms, { pileId })).list;
  await server.call(commentOnAlarm, { id: alarm.id, text: `已联系${name}` });
  const repair = await server.call(openRepair, { pileCode: code, cover: 'device', description: `${name}报修` });
  await server.call(commentOnWorkOrder, { ...repair, note: `${name}不在家` });
  await server.call(cancelWorkOrder, { ...repair, reason: `${name}已自行解决` });
  await server.call(revealPhone, { id: ownerId, reason: `回访${name}` });
  await server.call(IMPORTS.pile.run, upload(`桩编号,车主,手机号\nNEW${ownerId},${name},${phone}`, {}, `${name}.csv`));
  const lastMessages = async () => (await server.call(listPileMessages, { pileId, pageSize: 2 })).list;
  await expect.poll(async () => (await lastMessages())[0]?.request).toContain('NoError');
  await expect.poll(async () => (await allRows()).filter((row) => /"announceAtMs":\d/.test(row))).toEqual([]);
  link.socket.close();
  await expect.poll(async () => (await allRows()).filter((row) => row.includes('"linkId":"'))).toEqual([]);
}

test('erasing an owner changes no row of a namesake, nor of someone whose name contains hers', async () => {
  await leaveTraces(await addHome('王芳', '13900000001', 'TWIN', 'TAG1'));
  await leaveTraces(await addHome('王芳芳', '13900000002', 'LONGER', 'TAG2'));
  const counters = /^(dailyTotals|orderCounts|installation) /;
  const theirs = (await allRows()).filter((row) => !counters.test(row));
  const erased = await addHome('王芳', '13900000003', 'HERS', 'TAG3');
  await leaveTraces(erased);

  await server.call(eraseOwner, { id: erased.ownerId, reason: '本人申请' });

  const after = await allRows();
  expect(theirs.filter((row) => !after.includes(row))).toEqual([]);
  expect(after.filter((row) => !theirs.includes(row) && /王芳|13900000003|TAG3/.test(row))).toEqual([]);
});

test("the buyer of an erased owner's pile keeps their messages, notes and name", async () => {
  const seller = await addHome('李明', '13900000004', 'SOLD', 'TAG4');
  const buyer = await server.call(editOwner, { name: '李明亮', phone: '13900000005' });
  await server.call(editCard, { ownerId: buyer.id, tag: 'TAG5' });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 5000, shouldAdvanceTime: true });
  await server.call(transferPile, { code: 'SOLD', toOwnerId: buyer.id, reason: '李明卖给李明亮' });
  const bought = { ...seller, name: '李明亮', phone: '13900000005', tag: 'TAG5', ownerId: buyer.id };
  await leaveTraces(bought, new Date().toISOString());
  const isTheBuyers = (row) => /李明亮|TAG5/.test(row) || row.startsWith('pileMessages');
  const before = (await allRows()).filter(isTheBuyers);

  await server.call(eraseOwner, { id: seller.ownerId, reason: '本人申请' });

  const after = (await allRows()).filter(isTheBuyers);
  expect(after.toSorted()).toEqual(before.map((row) => row.replace('李明卖给', '****卖给')).toSorted());
});

test("a card's earlier holder keeps it on their orders when its later holder is erased", async () => {
  const first = await addHome('赵一', '13900000006', 'FIRST', 'REUSED');
  const link = await dial(server, first);
  const id = await link.charge(at('19:00'), at('20:00'), 5000);
  await server.call(deleteCards, { ids: [first.cardId] });
  const second = await addHome('钱二', '13900000007', 'SECOND', 'REUSED');

  await server.call(eraseOwner, { id: second.ownerId, reason: '本人申请' });

  const order = await server.app.db.selectFrom('orders').select('tag').where('id', '=', id).executeTakeFirst();
  expect(order.tag).toBe('REUSED');
});

test('the log forgets an owner also on piles and cards that were renamed or deleted before', async () => {
  const home = await addHome('孙小梅', '13900000008', 'BEFORE', 'TAG8');
  const fields = { protocol: 'ocpp1.6', ratedKw: 7, ownerId: home.ownerId, name: '孙小梅的车库', address: '梧桐里3号' };
  const gone = await server.call(editPile, { ...fields, code: 'GONE' });
  for (const id of [home.pileId, gone.id]) await server.call(revealAddress, { id, reason: '上门找孙小梅' });
  await server.call(editPile, { ...fields, id: home.pileId, code: 'AFTER' });
  await server.call(deletePiles, { ids: [gone.id] });
  const card = await server.call(editCard, { ownerId: home.ownerId, tag: 'OLDTAG8', label: '孙小梅旧卡' });
  await server.call(deleteCards, { ids: [card.id] });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 5000, shouldAdvanceTime: true });
  await addHome('孙小梅', '13900000009', 'GONE', 'TAG9');
  const naming = async () => (await allRows()).filter((row) => /孙小梅|TAG8/.test(row));
  const hers = /^systemLog(?!.*"subject":"GONE".*孙小梅家)|TAG8|13900000008|孙小梅的车库/;
  const namesakes = (await naming()).filter((row) => !hers.test(row));

  await server.call(eraseOwner, { id: home.ownerId, reason: '本人申请' });

  expect(namesakes).toHaveLength(3);
  expect(await naming()).toEqual(namesakes);
});

test("a rejected row with the owner's pile and name stays, if its phone is a namesake's", async () => {
  const home = await addHome('周静', '13900000010', 'ZHOU', 'TAG10');
  await server.call(editOwner, { name: '周静', phone: '13900000011' });
  const file = '桩编号,车主,手机号,功率\nZHOU,周静,13900000011,x\nZHOU,周静,1390000001,x';
  await server.call(IMPORTS.pile.run, upload(file));

  await server.call(eraseOwner, { id: home.ownerId, reason: '本人申请' });

  const rows = (await allRows()).filter((row) => /^importRemarks.*周静/.test(row));
  expect(rows).toEqual([expect.stringContaining('13900000011')]);
});

test('a pile that she sold loses her name, she takes no new car or card, and the store keeps no trace', async () => {
  const seller = await addHome('欧阳雪', '13900000012', 'PASSED', 'TAG12');
  const buyer = await server.call(editOwner, { name: '吴刚', phone: '13900000013' });
  const card = await server.call(editCard, { ownerId: seller.ownerId, tag: 'LOST12', label: '备用 13900000012' });
  await server.call(deleteCards, { ids: [card.id] });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 5000, shouldAdvanceTime: true });
  await server.call(transferPile, { code: 'PASSED', toOwnerId: buyer.id, reason: '卖房' });

  await server.call(eraseOwner, { id: seller.ownerId, reason: '本人申请' });

  const traces = /欧阳雪|13900000012|LOST12|139\*{4}0012/;
  expect((await allRows()).filter((row) => traces.test(row))).toEqual([]);
  const gifts = [
    await server.send(editCard, { ownerId: seller.ownerId, tag: 'NEW12' }),
    await server.send(editCar, { ownerId: seller.ownerId, vin: 'LGXCE4CB0P0000001' }),
  ];
  expect(gifts.map(({ msg }) => msg)).toEqual(Array(2).fill(expect.stringContaining('erased')));
  // With PostgreSQL the folder is empty.
  const { dataDir } = server.app.settings;
  const files = readdirSync(dataDir).filter((name) => readFileSync(join(dataDir, name)).includes('13900000012'));
  expect(files).toEqual([]);
});
