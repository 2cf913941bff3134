import { afterAll, expect, test } from 'vitest';
import { addDays, dayOf } from '../../../../calendar/business-time';
import { addMonths, monthOf } from '../../../../calendar/months';
import { importPrices, previewPriceImport } from '../../../../contract/imports/prices';
import { editTariff, getTariff } from '../../../../contract/tariffs/tariffs';
import { HUBEI_RATES } from '../../../../pricing/hubei';
import { upload, workbook } from '../../../testing/test-files';
import { startTestServer } from '../../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const today = dayOf(Date.now(), server.app.zone);
const [first, second] = [2, 3].map((count) => addMonths(monthOf(Date.now(), server.app.zone), count));
const tariff = async (name, rates = {}) => (await server.call(editTariff, { name, ...HUBEI_RATES, ...rates })).id;
const sheet = (rows, fields?) => upload(['电价方案,生效日期,季节,平,谷,深谷,服务费', ...rows].join('\n'), fields);
const versionsOf = async (id) => (await server.call(getTariff, { id })).versions.reverse();
const previewOf = async (file) => (await server.call(previewPriceImport, file)).rows;

test('prices are shown first, apply in the order of their days, and a second import adds nothing', async () => {
  const tiers = { cycle: 'year', steps: [{ aboveKwh: 2760, extra: '0.05' }] };
  const [a, b] = [await tariff('甲', { tiers }), await tariff('乙')];
  const rows = [`甲,${second},,0.60,0.43,,`, `甲,${first},,,0.40,,`, `乙,${today},,,,,0.1`, `乙,${first},,0.580,,,`];
  const preview = await server.call(previewPriceImport, sheet(rows));
  expect(preview.rows).toMatchObject([
    { row: 2, outcome: 'changed', effectiveOn: `${second}-01`, changes: ['Valley 0.40 → 0.43', 'Flat 0.58 → 0.60'] },
    { outcome: 'changed', changes: ['Valley 0.43 → 0.40'] },
    { outcome: 'changed', changes: expect.arrayContaining(['Peak service fee 0 → 0.10']) },
    { outcome: 'unchanged' },
  ]);
  expect(await versionsOf(a)).toHaveLength(1);

  await server.call(importPrices, sheet(rows, { shown: preview.digest }));
  const stored = [await versionsOf(a), await versionsOf(b)];
  expect(stored[0].map(({ periods: [valley, flat] }) => `${valley.price} ${flat.price}`)).toEqual([
    '0.43 0.58',
    '0.40 0.58',
    '0.43 0.60',
  ]);
  expect([stored[0][2].tiers, stored[1].map(({ state }) => state)]).toEqual([tiers, ['past', 'current']]);

  expect((await server.send(importPrices, sheet(rows, { shown: preview.digest }))).data.reason).toBe('figuresChanged');
  expect((await server.call(importPrices, sheet(rows))).rows.map(({ outcome }) => outcome)).toEqual(
    Array(4).fill('unchanged'),
  );
  expect([await versionsOf(a), await versionsOf(b)]).toEqual(stored);
});

test("a row with no season is about the prices of its day, and a season's rows make one version", async () => {
  const monthDay = (date) => `${first.slice(5)}-${date}`;
  const id = await tariff('丙', {
    seasons: [{ name: '旺季', from: monthDay('01'), to: monthDay('28'), periods: HUBEI_RATES.periods }],
  });
  const { rows } = await server.call(importPrices, sheet([`丙,${first},,,0.40,,`, `丙,${first},平时,,0.41,,`]));
  expect(rows.map(({ changes }) => changes)).toEqual([
    ['旺季: Valley 0.43 → 0.40'],
    ['Ordinary days: Valley 0.43 → 0.41'],
  ]);
  expect(await versionsOf(id)).toHaveLength(2);
});

test('a bad row names its column and cause, and the others are imported', async () => {
  const id = await tariff('丁');
  await Promise.all([tariff('同名'), tariff('同名')]);
  const cases = [
    [`没有,${first},,0.5,,,`, 'Row 2, column "电价方案" (没有): No tariff has this name'],
    [`同名,${first},,0.5,,,`, 'Several tariffs have this name'],
    [`丁,${addDays(today, -3)},,0.5,,,`, 'This day has passed'],
    [`丁,${first}-01 08:00,,0.5,,,`, 'Prices begin at midnight'],
    ['丁,03/04/2098,,0.5,,,', 'Is ambiguous'],
    [`丁,${first},夏季,0.5,,,`, 'column "季节" (夏季): This tariff has no such season'],
    [`丁,${first},,,,0.2,`, 'column "深谷" (0.2): This tariff has no hours in this band'],
    [`丁,${first},,0.588869,,,`, 'up to 5 decimals'],
    [`丁,${first},,-0.5,,,`, 'Must be a price per kWh'],
    [`丁,${second},,0.5,,,`, 'row 12 has other prices'],
    [`丁,${second},,0.6,,,`, 'row 11 has other prices'],
  ];
  const good = [`丁,${addDays(today, -2)},,0.58,,,`, `丁,${first},,,43,,`];
  const { rows } = await server.call(importPrices, sheet([...cases.map(([row]) => row), ...good]));
  expect(rows).toMatchObject([
    ...cases.map(([, reason]) => ({ outcome: 'rejected', reason: expect.stringContaining(reason) })),
    { outcome: 'unchanged' },
    { outcome: 'changed', reason: expect.stringContaining('Is far from the present 0.43 yuan') },
  ]);
  expect(await versionsOf(id)).toHaveLength(2);
  expect((await server.send(previewPriceImport, upload('电价方案,生效日期\n丁,2098-01'))).msg).toContain(
    'a price (Sharp',
  );
});

test('prices and months are read as people write them, also from a workbook', async () => {
  await tariff('戊 (A)');
  const expected = [{ effectiveOn: '2098-01-01', changes: ['Valley 0.43 → 0.405'] }];
  for (const [header, month, price] of [
    ['谷', '2098年1月', '０．４０５'],
    ['低谷电价（元/千瓦时）', '209801', '0,405'],
    ['Valley', '2098/1/1', '¥0.405/kWh'],
    ['谷段(分/千瓦时)', '2098.01', '40.5'],
    ['谷(元/MWh)', '2098-1', '405'],
    ['谷', '2098-01', '0.405元/度'],
  ])
    expect(await previewOf(upload(`方案;月份;${header}\n戊（a）;${month};${price}`)), header).toMatchObject(expected);

  const rows = [
    ['一月电价'],
    ['Tariff', 'Begins on', 'Valley', 'Valey'],
    ['戊 (A)', new Date('2098-01-01'), 0.1 + 0.305, 1],
  ];
  expect(await server.call(previewPriceImport, upload(await workbook({ Prices: rows })))).toMatchObject({
    rows: expected,
    notes: ['These columns are not read: Valey'],
  });
});
