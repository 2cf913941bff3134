import { afterAll, expect, test } from 'vitest';
import { DAY_MS } from '../../../calendar/business-time';
import { addMonths } from '../../../calendar/months';
import { editDepartment } from '../../../contract/accounts/departments';
import { editRole } from '../../../contract/accounts/roles';
import { editClient } from '../../../contract/clients/clients';
import { listScorecards } from '../../../contract/firm-pay/scorecards';
import {
  adjustSheet,
  freezeSheet,
  listFirmSheets,
  listSheetLines,
  markSheetPaid,
  markSheetUnpaid,
  reopenSheet,
} from '../../../contract/firm-pay/sheets';
import { editRateCard } from '../../../contract/firms/firms';
import { setDeadline } from '../../../contract/work-orders/dispatching';
import { setFee } from '../../../contract/work-orders/payments';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { netFenOf, payFor } from '../../../pricing/firm-pay';
import { addFirm, addMaker, inDays, PASSING, surveyedBy } from '../../testing/test-installations';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const maker = await addMaker(server, '甲汽车');
const [firm, other] = [await addFirm(server, '一队'), await addFirm(server, '二队')];
const rates = {
  installFen: 60_000,
  repairFen: 10_000,
  extrasPercent: 50,
  onTimeFen: 3000,
  firstPassFen: 2000,
  lateDayFen: 1000,
  returnFen: 5000,
};
await server.call(editRateCard, { id: firm.id, ...rates });
const month = inDays(0).slice(0, 7);
const ofSheet = { firmId: firm.id, month };
const sheet = async (which = month) => (await server.call(listFirmSheets, { ...ofSheet, month: which })).list[0];

async function installed(serial, { cableM = 30, isReturned = false, lateDays = 0 } = {}) {
  const id = await surveyedBy(server, firm, maker.id, serial);
  const deadlineAtMs = Date.now() - (lateDays - 0.5) * DAY_MS;
  await server.app.commit((tx) => tx.updateTable('workOrders').set({ deadlineAtMs }).where('id', '=', id).execute());
  const handIn = () => firm.call(steps.recordInstallation, { id, pileCode: `PAY${serial}`, cableM });
  await handIn();
  if (isReturned) await server.call(steps.returnWork, { id, returnedItems: ['cable'], note: 'again' }).then(handIn);
  await server.call(steps.recordAcceptance, { id, ...PASSING });
  return id;
}

const [, late] = [await installed(1, { cableM: 40.01 }), await installed(2, { isReturned: true, lateDays: 2 })];
await server.call(steps.openRepair, { pileCode: 'PAY1', cover: 'device', description: 'dead' });

test("each of a scorecard's figures is the length of the list that it links to", async () => {
  const [card, idle] = (await server.call(listScorecards)).list;
  expect([card, idle]).toMatchObject([
    { id: firm.id, installations: 2, onTime: 1, firstPass: 1, repaired: 1, contactMs: null },
    { installations: 0, workMs: null },
  ]);
  for (const outcome of ['onTime', 'firstPass', 'repaired'])
    expect(
      (await server.call(listWorkOrders, { firmId: firm.id, kind: 'install', stage: 'done', outcome })).total,
    ).toBe(card[outcome]);
  expect((await other.call(listScorecards)).list).toMatchObject([{ id: other.id }]);
});

test('a sheet follows the rate card until it is frozen, and later work goes on the next', async () => {
  // 600 and half of 600.60, with both bonuses; and 600 less two days and a return.
  expect(await sheet()).toMatchObject({
    workOrders: 2,
    extrasFen: 30_030,
    bonusFen: 5000,
    penaltyFen: 7000,
    totalFen: 148_030,
  });
  await server.call(setDeadline, { id: late, deadline: inDays(0), reason: 'the owner was away' });
  await server.call(adjustSheet, { ...ofSheet, kind: 'penalty', amountFen: 30, reason: 'complaint' });
  expect((await server.send(freezeSheet, { ...ofSheet, totalFen: 148_030 })).data.reason).toBe('figuresChanged');
  await server.call(freezeSheet, { ...ofSheet, totalFen: 153_000 });

  await server.call(editRateCard, { id: firm.id, installFen: 70_000 });
  await installed(3);
  expect([await sheet(), await sheet(addMonths(month, 1))]).toMatchObject([
    { state: 'frozen', totalFen: 153_000 },
    { workOrders: 1, totalFen: 75_000 },
  ]);
  expect((await server.send(adjustSheet, { ...ofSheet, kind: 'bonus', amountFen: 1, reason: 'r' })).data.reason).toBe(
    'sheetFrozen',
  );

  await server.call(markSheetPaid, ofSheet);
  const undo = { ...ofSheet, reason: 'by mistake' };
  expect((await server.send(reopenSheet, undo)).data.reason).toBe('sheetPaid');
  await server.call(markSheetUnpaid, undo);
  await server.call(reopenSheet, undo);
  expect([await sheet(), await sheet(addMonths(month, 1))]).toMatchObject([
    { state: 'open', workOrders: 3, totalFen: 248_000 },
    { workOrders: 0 },
  ]);
});

test('a firm reads its own sheet, and decides nothing about it', async () => {
  expect((await firm.call(listSheetLines, ofSheet)).total).toBeGreaterThan(1);
  const replies = await Promise.all([
    other.send(listSheetLines, ofSheet),
    firm.send(freezeSheet, ofSheet),
    firm.send(editRateCard, { id: firm.id, installFen: 1 }),
    firm.send(adjustSheet, { ...ofSheet, kind: 'bonus', amountFen: 1, reason: 'r' }),
    firm.send(setFee, { id: late, feeFen: 1, reason: 'r' }),
    maker.send(listFirmSheets),
  ]);
  expect(replies.map(({ code }) => code)).toEqual([404, 403, 403, 403, 403, 403]);
});

test('penalties take at most what a work order earns', () => {
  const work = { kind: 'repair', feeFen: null, lateMs: 99 * DAY_MS, returns: 0 };
  expect(netFenOf(payFor(work, { ...rates, moveFen: 0 }))).toBe(0);
});

test('an account that is limited to a department changes no rates and no terms', async () => {
  const role = { role: 'Regional', btnRolesCheckedList: ['write:firmPay', 'write:client'], limitedToDepartment: true };
  await server.call(editRole, role);
  const manager = await server.addUser(['Regional'], (await server.call(editDepartment, { name: '华中' })).id);
  const replies = [
    await manager.send(editRateCard, { id: firm.id, installFen: 1 }),
    await manager.send(editClient, { id: maker.id, name: '甲汽车', packageM: 1 }),
  ];
  expect(replies.map(({ data }) => data.reason)).toEqual(['needsWholeScope', 'needsWholeScope']);
});
