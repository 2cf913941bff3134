import { afterAll, expect, test, vi } from 'vitest';
import { addDays, dayOf, HOUR_MS, minuteText } from '../../../calendar/business-time';
import { EVERY_DAY } from '../../../calendar/windows';
import { listRefusedStarts } from '../../../contract/orders/refused-starts';
import { editCard } from '../../../contract/owners/cards';
import { eraseOwner } from '../../../contract/owners/privacy';
import { transferPile } from '../../../contract/piles/pile-life';
import { listSavedViews, saveView } from '../../../contract/reports/saved-views';
import { editCall, finishFollowUp, listCalls } from '../../../contract/service-desk/calls';
import { getDiagnosis } from '../../../contract/service-desk/diagnosis';
import { editShare } from '../../../contract/shares/shares';
import { openRepair } from '../../../contract/work-orders/work-order-steps';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const now = () => new Date().toISOString();
const today = dayOf(Date.now(), server.app.zone);
const why = async ({ id }) => (await server.call(getDiagnosis, { pileId: id })).list;
const refusals = async ({ id }) =>
  (await server.call(listRefusedStarts, { pileId: id })).list.map(({ tag, reason }) => [tag, reason]);
const report = (link, status, extra) =>
  link.call('StatusNotification', { connectorId: 1, status, errorCode: 'NoError', ...extra });

test('each kind of refused start is kept once, with its reason', async () => {
  const [pile, stranger, guest] = [
    await addPile(server, { plugAndCharge: false }),
    await addPile(server),
    await addPile(server),
  ];
  const { ownerId } = pile;
  await server.call(editCard, { tag: 'BLOCKED', ownerId, blocked: true });
  await server.call(editCard, { tag: 'EXPIRED', ownerId, validUntil: '2020-01-01' });
  const terms = { from: '00:00', to: '00:00', serviceFee: '0.1', platformPercent: 10 };
  await server.call(editShare, { ...terms, pileCode: pile.code, guestId: guest.ownerId, validFrom: addDays(today, 3) });
  const link = await dial(server, pile);
  for (const idTag of [
    'nobody',
    'BLOCKED',
    'EXPIRED',
    stranger.tag,
    guest.tag,
    'R0123456789ABCDEF',
    pile.tag,
    'NOBODY',
  ])
    await link.call('Authorize', { idTag });
  await link.start(now(), 0, { idTag: 'BLOCKED' });
  await link.start(now(), 5, { idTag: '' });
  expect((await refusals(pile)).reverse()).toEqual([
    ['NOBODY', 'unknownCard'],
    ['BLOCKED', 'blockedCard'],
    ['EXPIRED', 'expiredCard'],
    [stranger.tag, 'notShared'],
    [guest.tag, 'outsideHours'],
    [null, 'startExpired'],
    [null, 'cardNeeded'],
  ]);
});

test('a pile keeps its last 100 refusals', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  for (let n = 0; n < 103; n++) await link.call('Authorize', { idTag: `X${n}` });
  expect((await server.call(listRefusedStarts, { pileId: pile.id })).total).toBe(100);
});

test('the answer follows a pile from its first connection to a charge that waits for its schedule', async () => {
  const pile = await addPile(server);
  expect(await why(pile)).toMatchObject([{ finding: 'neverConnected' }]);
  await expect(dial(server, pile, { key: 'not-the-key-of-this-pile' })).rejects.toThrow();
  await vi.waitFor(async () => expect((await why(pile))[0].title).toContain('its key is wrong'), 5000);
  const link = await dial(server, pile);
  await report(link, 'Available');
  expect(await why(pile)).toMatchObject([{ finding: 'notPluggedIn', connector: null }]);

  const card = { id: pile.cardId, tag: pile.tag, ownerId: pile.ownerId };
  await server.call(editCard, { ...card, blocked: true });
  await report(link, 'Preparing');
  await link.call('Authorize', { idTag: pile.tag });
  expect(await why(pile)).toMatchObject([{ finding: 'cardRefused', cure: 'unblockCard', tag: pile.tag }]);
  await server.call(editCard, { ...card, blocked: false });
  expect(await why(pile)).toMatchObject([{ finding: 'cardMended', cure: 'start' }]);

  await link.start(now(), 0);
  await report(link, 'Charging');
  expect(await why(pile)).toMatchObject([{ finding: 'charging' }]);
  await report(link, 'SuspendedEV');
  expect(await why(pile)).toMatchObject([{ finding: 'carDrawsNothing' }]);

  const opens = minuteText(Date.now() + 3 * HOUR_MS, server.app.zone);
  const windows = [
    { weekdays: EVERY_DAY, from: opens.slice(11), to: minuteText(Date.now() + 4 * HOUR_MS, server.app.zone).slice(11) },
  ];
  await outcomeOf(server, pile, { action: 'setSchedule', plan: { kind: 'weekly', windows } });
  expect(await why(pile)).toMatchObject([{ title: `Waiting for its schedule, until ${opens}`, cure: 'chargeNow' }]);

  await report(link, 'Faulted', { errorCode: 'GroundFailure' });
  expect(await why(pile)).toMatchObject([{ finding: 'fault', alarmId: expect.any(Number) }]);
  link.socket.close();
  await vi.waitFor(async () => expect(await why(pile)).toMatchObject([{ finding: 'offline' }]), 5000);
});

test('connectors that differ get an answer each', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await report(link, 'Preparing');
  await report(link, 'Available', { connectorId: 2 });
  expect((await why(pile)).map(({ connector, finding }) => [connector, finding])).toEqual([
    [1, 'notStarted'],
    [2, 'notPluggedIn'],
  ]);
});

test('a follow-up stays open until it is done, and opens again with a new day', async () => {
  const { ownerId } = await addPile(server);
  const call = { ownerId, topic: 'bill', summary: '问账单，回电 13812345678' };
  const open = async () => (await server.call(listCalls, { ownerId, followUp: 'open' })).list;
  expect((await server.send(editCall, { ...call, followUpOn: '2020-01-01' })).code).toBe(400);
  const { id } = await server.call(editCall, { ...call, followUpOn: addDays(today, 2) });
  expect(await open()).toMatchObject([
    { id, followUp: 'waiting', summary: '问账单，回电 138****5678', createdBy: 'admin' },
  ]);
  await server.call(finishFollowUp, { id, outcome: '已解释' });
  expect(await open()).toEqual([]);
  expect((await server.send(finishFollowUp, { id, outcome: '再次' })).code).toBe(409);
  await server.call(editCall, { ...call, id, followUpOn: addDays(today, 5) });
  expect(await open()).toMatchObject([{ id, outcome: '已解释' }]);
  expect(JSON.stringify(await server.app.db.selectFrom('systemLog').selectAll().execute())).not.toContain('问账单');
});

test('erasing an owner takes their calls, their refused cards and the views that name them', async () => {
  const pile = await addPile(server);
  const { ownerId } = pile;
  await server.call(editCall, { ownerId, topic: 'other', summary: '搬家了' });
  await server.call(saveView, { list: 'pile', name: '他的', filters: { ownerId: String(ownerId) } });
  await (await dial(server, pile)).call('Authorize', { idTag: 'SPARE' });
  await server.call(eraseOwner, { id: ownerId, reason: '本人要求' });
  expect([
    (await server.call(listCalls, { ownerId })).total,
    await refusals(pile),
    (await server.call(listSavedViews)).list,
  ]).toEqual([0, [], []]);
});

test("a refusal is no longer the answer once a card is accepted, or the pile is someone else's", async () => {
  const [pile, other] = [await addPile(server), await addPile(server)];
  const link = await dial(server, pile);
  await report(link, 'Preparing');
  for (const idTag of [other.tag, pile.tag]) await link.call('Authorize', { idTag });
  expect(await why(pile)).toMatchObject([{ finding: 'notStarted' }]);
  await link.call('Authorize', { idTag: 'UNKNOWN' });
  await server.call(transferPile, {
    code: pile.code,
    toOwnerId: other.ownerId,
    at: minuteText(Date.now(), server.app.zone),
  });
  expect(await why(pile)).toMatchObject([{ finding: 'notStarted' }]);
});

test('an update is not taken for an outage, and an open repair is offered in place of a second', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await report(link, 'Faulted', { errorCode: 'GroundFailure' });
  const { id } = await server.call(openRepair, { pileCode: pile.code, description: '漏电', cover: 'device' });
  expect(await why(pile)).toMatchObject([{ finding: 'fault', cure: 'showRepair', workOrderId: id }]);
  await outcomeOf(server, pile, { action: 'updateFirmware', url: 'https://example.com/a.bin' });
  await link.call('FirmwareStatusNotification', { status: 'Installing' });
  link.socket.close();
  expect(await why(pile)).toMatchObject([{ finding: 'updating', cure: null }]);
});
