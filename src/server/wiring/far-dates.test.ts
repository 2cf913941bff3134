import { afterAll, expect, test } from 'vitest';
import * as z from 'zod';
import { dayOf } from '../../calendar/business-time';
import { editDepartment } from '../../contract/accounts/departments';
import { adjustSheet, freezeSheet, markSheetPaid } from '../../contract/firm-pay/sheets';
import { editFirm } from '../../contract/firms/firms';
import { transferPile } from '../../contract/piles/pile-life';
import { getPileTimeline } from '../../contract/reports/pile-timeline';
import { dispatchWorkOrder, openMove } from '../../contract/work-orders/work-order-steps';
import { addPile, at, dial } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from './routes';

const server = await startTestServer();
afterAll(server.close);

/** The earliest and latest values of days, months and instants. A field is tried with those that it accepts. */
const FAR = [
  ...['0000-01-01', '0099-12-31', '9999-12-31'],
  ...['0000-01', '1900-01', '2099-12', '9999-12'],
  ...['0000-01-01T00:00:00+23:59', '9999-12-31T23:59:59-23:59'],
];
const accepts = (schema, value) => z.safeParse(schema, value).success;
const endpoints = apiRoutes(server.app.settings, server.importQueue).map(({ endpoint }) => endpoint);

/** Each date field at each far value: alone, and with all other fields that take that value. */
function farInputsOf({ input }) {
  const dated = Object.entries(input?.shape ?? {}).filter(
    ([, schema]) => !accepts(schema, '2026-99-99') && !accepts(schema, '2026-99-99T00:00:00+00:00'),
  );
  const inputs = FAR.flatMap((value) => {
    const fields = dated.filter(([, schema]) => accepts(schema, value)).map(([name]) => [name, value]);
    return fields.length > 1 ? [...fields.map((field) => [field]), fields] : fields.map((field) => [field]);
  });
  const widest = { from: '0000-01-01', to: '9999-12-31' };
  return [
    ...inputs.map(Object.fromEntries),
    ...(inputs.length && input.shape.from && !input.shape.validFrom ? [widest] : []),
  ];
}

const today = dayOf(Date.now(), server.app.zone);
const periods = [{ band: 'flat', from: '00:00', to: '00:00', price: '0.5' }];
const { id: departmentId } = await server.call(editDepartment, { name: 'Installer' });
const host = await addPile(server);
await (await dial(server, host)).charge(at('10:00'), at('12:00'), 7000);
const opening = { pileId: host.id, cycle: '2026-01', openingWh: 1000, reason: 'Far' };
let serial = 0;

async function redating() {
  const pile = await addPile(server);
  await server.call(transferPile, { code: pile.code, toOwnerId: host.ownerId });
  const { list } = await server.call(getPileTimeline, { id: pile.id });
  return { id: list.find(({ handover }) => handover?.mayRedate).handover.id, effectiveAt: at('09:00'), reason: 'Far' };
}

const { id: firmId } = await server.call(editFirm, { name: 'Firm' });
const month = today.slice(0, 7);

/** This month's sheet of a new firm, after these steps. */
async function sheetAfter(...steps) {
  const sheet = { firmId: (await server.call(editFirm, { name: `Firm ${++serial}` })).id, month };
  await server.call(adjustSheet, { ...sheet, kind: 'bonus', amountFen: 1, reason: 'Far' });
  for (const step of steps) await server.call(step, sheet);
  return sheet;
}

async function dispatching() {
  const site = { regionCode: '420111', parking: 'underground', address: '珞喻路1037号' };
  const { id } = await server.call(openMove, { ...site, pileCode: (await addPile(server)).code });
  return { id, departmentId, deadline: today };
}

async function dispatched() {
  const input = await dispatching();
  await server.call(dispatchWorkOrder, input);
  return { id: input.id };
}

/** For each endpoint that needs more than its dates, an input that it takes. */
const USUAL = {
  '/apiKey/doEdit': () => ({ name: `key${++serial}`, role: 'Editor' }),
  '/call/doEdit': () => ({ ownerId: host.ownerId, topic: 'other', summary: 'Far' }),
  '/card/doEdit': () => ({ tag: `FAR${++serial}`, ownerId: host.ownerId }),
  '/dashboard/get': () => ({ from: today, to: today }),
  '/electrician/doEdit': () => ({ firmId, name: 'Far', certificateCode: `T${++serial}`, validUntil: today }),
  '/firmSheet/adjust': () => ({ firmId, month, kind: 'bonus', amountFen: 1, reason: 'Far' }),
  '/firmSheet/freeze': () => sheetAfter(),
  '/firmSheet/markPaid': () => sheetAfter(freezeSheet),
  '/firmSheet/markUnpaid': async () => ({ ...(await sheetAfter(freezeSheet, markSheetPaid)), reason: 'Far' }),
  '/firmSheet/reopen': async () => ({ ...(await sheetAfter(freezeSheet)), reason: 'Far' }),
  '/firmSheetLine/getList': () => ({ firmId, month }),
  '/order/previewReprice': () => ({ from: today, to: today, reason: 'Far', pileCode: host.code }),
  '/order/reprice': () => ({ from: today, to: today, reason: 'Far', pileCode: host.code }),
  '/pile/doEdit': () => ({ code: `FAR${++serial}`, protocol: 'ocpp1.6', ratedKw: 7, ownerId: host.ownerId }),
  '/pile/previewRedateHandover': redating,
  '/pile/previewRetirement': async () => ({ code: (await addPile(server)).code, reason: 'Old' }),
  '/pile/previewTransfer': async () => ({
    code: (await addPile(server)).code,
    toOwnerId: host.ownerId,
    reason: 'Sold',
  }),
  '/pile/redateHandover': redating,
  '/pile/retire': async () => ({ code: (await addPile(server)).code, reason: 'Old' }),
  '/pile/transfer': async () => ({ code: (await addPile(server)).code, toOwnerId: host.ownerId }),
  '/share/doEdit': async () => ({
    ...{ pileCode: host.code, guestId: (await addPile(server)).ownerId, validFrom: today },
    ...{ from: '00:00', to: '00:00', serviceFee: '0.1', platformPercent: 10 },
  }),
  '/statement/close': () => ({ month: '2020-01' }),
  '/statement/getDetail': () => ({ ownerId: host.ownerId }),
  '/tariff/doEdit': async () => {
    const name = `far${++serial}`;
    const { data } = await server.send({ method: 'POST', path: '/tariff/doEdit' }, { name, periods });
    return { id: data.id, name, periods: [{ ...periods[0], price: '0.6' }] };
  },
  '/tariff/tryCharge': () => ({ periods, day: today, start: '23:00', minutes: 4320, powerKw: 7 }),
  '/tierUsage/previewOpening': () => opening,
  '/tierUsage/setOpening': () => opening,
  '/workOrder/contact': dispatched,
  '/workOrder/dispatch': dispatching,
  '/workOrder/setDeadline': async () => ({ ...(await dispatched()), deadline: today, reason: 'Far' }),
};

async function sweep(method) {
  const swept = endpoints.filter(
    (endpoint) => endpoint.method === method && endpoint.access !== 'owner' && farInputsOf(endpoint).length,
  );
  expect(swept.length).toBeGreaterThan(5);
  for (const endpoint of swept) {
    const send = async (dates) => server.send(endpoint, { ...(await USUAL[endpoint.path]?.()), ...dates });
    const usual = await send({});
    expect.soft(usual.code, `${endpoint.path} needs an input in USUAL: ${usual.msg}`).toBe(200);
    for (const dates of farInputsOf(endpoint)) {
      const allowed = endpoint.input.shape.pageNo && !endpoint.input.def.checks?.length ? [200] : [200, 400, 409];
      expect.soft(allowed, `${endpoint.path} ${JSON.stringify(dates)}`).toContain((await send(dates)).code);
    }
  }
}

test('every read answers for the earliest and latest dates that it accepts', () => sweep('GET'));

test('every write stores or refuses them, and what it stored can be read', async () => {
  await sweep('POST');
  for (const endpoint of endpoints.filter(({ method, download }) => method === 'GET' && !download)) {
    const { code } = await server.send(endpoint, { id: host.id, ownerId: host.ownerId });
    expect.soft(code, endpoint.path).toBeLessThan(500);
  }
});
