import { afterAll, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { IMPORTS, listImportRemarks, listImports } from '../../../contract/imports/imports';
import { listPiles } from '../../../contract/piles/piles';
import { upload } from '../../testing/test-files';
import { addPile, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const sheet = async (...rows) => upload(await writeXlsxFile(rows).toBuffer(), {}, 'file.xlsx');
const formatted = (value, format) => ({ value, type: Number, format });

test('merged cells give every row their text, and a code keeps its number format', async () => {
  const merged = (value) => ({ value, rowSpan: 2 });
  const file = await sheet(
    ['桩编号', '协议', '额定功率', '车主姓名', '手机号'],
    [formatted(123, '000000'), '1.6', 7, merged('王一'), merged('13800002001')],
    [formatted(45, '"CP"0000'), '1.6', 7, null, null],
  );
  expect(await server.call(IMPORTS.pile.run, file)).toMatchObject({ added: 2, rejected: [] });
  const { list } = await server.call(listPiles, { ownerName: '王一', sortBy: 'code' });
  expect(list.map(({ code }) => code)).toEqual(['000123', 'CP0045']);
});

test('a unit counts in a number format, and as a fraction in a header', async () => {
  const pile = await addPile(server);
  const row = (day, energy) => [pile.code, `2020-01-0${day} 10:00`, `2020-01-0${day} 12:00`, energy];
  await server.call(
    IMPORTS.order.run,
    await sheet(['桩编号', '开始时间', '结束时间', '电量'], row(1, formatted(12, '0"Wh"'))),
  );
  await server.call(IMPORTS.order.run, await sheet(['桩编号', '开始时间', '结束时间', '电量(0.01kWh)'], row(2, 50)));
  expect((await ordersOf(server, pile)).map(({ energyWh }) => energyWh)).toEqual([12, 500]);
});

test("a code's second row counts when its first was rejected", async () => {
  const file = upload('桩编号,协议,额定功率\nTWICE,1.6,many\nTWICE,1.6,7\nTWICE,1.6,11');
  expect(await server.call(IMPORTS.pile.run, file)).toMatchObject({ added: 1, rejected: [{ row: 2 }, { row: 4 }] });
});

test('rejected rows read the same alone, without their units row and the chosen zone', async () => {
  const file = upload('桩编号,开始时间,结束时间,电量\n,,,Wh\nLATER-1,2020-01-01 10:00,2020-01-01 12:00,12', {
    timeZone: 'UTC',
  });
  expect((await server.call(IMPORTS.order.run, file)).rejected).toHaveLength(1);
  const [{ id }] = (await server.call(listImports)).list;
  const [{ cells }] = (await server.call(listImportRemarks, { id })).list;
  const again = [cells.map(({ header }) => header), cells.map(({ typed }) => typed)].join('\n');
  await server.call(IMPORTS.order.run, upload(again, { createPiles: true }));
  expect(await ordersOf(server, { code: 'LATER-1' })).toMatchObject([
    { energyWh: 12, startedAt: '2020-01-01T10:00:00.000Z' },
  ]);
});
