import { afterAll, expect, test } from 'vitest';
import { addMonths, monthOf } from '../../../calendar/months';
import { editDepartment } from '../../../contract/accounts/departments';
import { editRole } from '../../../contract/accounts/roles';
import { listUnmatchedStops } from '../../../contract/orders/orders';
import { editCard } from '../../../contract/owners/cards';
import { editCar } from '../../../contract/owners/cars';
import { swapPile } from '../../../contract/piles/pile-life';
import { editShare, recordPayments, recordRefund } from '../../../contract/shares/shares';
import {
  closeMonth,
  getClosingChecklist,
  getStatement,
  getStatementTotals,
} from '../../../contract/statements/statements';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const month = addMonths(monthOf(Date.now(), server.app.zone), -2);
const on = (day, clock) => `${month}-${day}T${clock}:00+08:00`;

const { id: departmentId } = await server.call(editDepartment, { name: 'Branch' });
await server.call(editRole, { role: 'Local', btnRolesCheckedList: ['read:statement'], limitedToDepartment: true });
const local = await server.addUser(['Local'], departmentId);

const { id: tariffId } = await server.call(editTariff, {
  name: 'Serviced',
  periods: [{ band: 'flat', from: '00:00', to: '24:00', price: '0.50', serviceFee: '0.10' }],
  tiers: { cycle: 'month', steps: [{ aboveKwh: 10, extra: '0.05' }] },
});
const [pile, guest] = [await addPile(server, { tariffId }), await addPile(server, { departmentId })];
const car = { ownerId: pile.ownerId, vin: 'LGXCE4CB0P0000001', plate: '鄂AD12345' };
const { id: carId } = await server.call(editCar, car);
await server.call(editCard, { id: pile.cardId, tag: pile.tag, ownerId: pile.ownerId, carId });
const terms = { validFrom: `${month}-01`, from: '00:00', to: '24:00', serviceFee: '0.40', platformPercent: 10 };
await server.call(editShare, { ...terms, pileCode: pile.code, guestId: guest.ownerId });

const link = await dial(server, pile);
await link.charge(on('02', '10:00'), on('02', '13:00'), 20_000);
const guestOrders = [];
for (const day of ['03', '04']) {
  guestOrders.push(await link.start(on(day, '10:00'), 0, { idTag: guest.tag }));
  await link.stop(guestOrders.at(-1), on(day, '13:00'), 20_000, { idTag: guest.tag });
}
await link.charge(on('05', '10:00'), on('05', '11:00'), 900_000);
await link.stop(987_654, on('06', '10:00'), 5);
await (await dial(server, guest)).start(on('07', '10:00'), 0);

const statement = ({ ownerId }, of = month) => server.call(getStatement, { ownerId, month: of });

async function payAndRefund(id) {
  await server.call(recordPayments, { ids: [id] });
  await server.call(recordRefund, { id, reason: 'The wrong card' });
}

test("totals keep electricity, service and surcharge apart, within the caller's scope", async () => {
  const guests = { orderCount: 2, electricityFen: 2000, serviceFen: 2000, surchargeFen: 200, totalFen: 4200 };
  expect(await statement(guest)).toMatchObject(guests);
  expect(await local.call(getStatementTotals, { month })).toMatchObject({ ...guests, incomeFen: 0 });
  expect(await server.call(getStatementTotals, { month })).toMatchObject({
    orderCount: 3,
    energyWh: 60_000,
    electricityFen: 3000,
    serviceFen: 2200,
    surchargeFen: 250,
    totalFen: 5450,
    incomeFen: 4200 - 160,
  });
});

test('the checklist counts what is unsettled by the end of the month, within scope', async () => {
  const nothing = { inReview: 0, stillOpen: 0, unmatchedStops: 0, unpaidGuestOrders: 0, beingPriced: 0 };
  const checklist = await server.call(getClosingChecklist, { month });
  expect(checklist).toMatchObject({ inReview: 1, stillOpen: 1, unmatchedStops: 1, unpaidGuestOrders: 2 });
  expect((await server.call(listUnmatchedStops, { to: checklist.lastDay })).total).toBe(1);
  expect(await local.call(getClosingChecklist, { month })).toMatchObject({ ...nothing, stillOpen: 1 });
  expect(await server.call(getClosingChecklist, { month: addMonths(month, -1) })).toMatchObject(nothing);
});

test('a closed statement keeps its codes, plates, refunds and note', async () => {
  await payAndRefund(guestOrders[0]);
  const open = [await statement(pile), await statement(guest)];
  expect(open).toMatchObject([
    { waitingCount: 1, lines: [{ pileCode: pile.code, carName: car.plate }, { refunded: true }, { refunded: false }] },
    {
      waitingCount: 1,
      lines: [{ refunded: true, energyWh: 20_000, amountFen: 0, surchargeFen: 0 }, { refunded: false }],
    },
  ]);
  await server.call(closeMonth, { month });
  await server.call(swapPile, { code: pile.code, newCode: 'SWAPPED', openingWh: 0 });
  await server.call(editCar, { ...car, id: carId, plate: '鄂AD54321' });
  await payAndRefund(guestOrders[1]);

  const closed = open.map((each) => ({ ...each, closedAt: expect.any(String), cars: expect.any(Array) }));
  expect([await statement(pile), await statement(guest)]).toEqual(closed);
  const refund = { electricityFen: -1000, serviceFen: -1000, surchargeFen: -100 };
  expect((await statement(guest, addMonths(month, 1))).lines).toMatchObject([{ ...refund, refunded: true }]);
  expect(await server.call(getStatementTotals, { month: addMonths(month, 1) })).toMatchObject({
    ...refund,
    incomeFen: -2020,
  });
});
