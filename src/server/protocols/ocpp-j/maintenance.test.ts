import { once } from 'node:events';
import { RPCClient } from 'ocpp-rpc';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { getBulkJob, startBulkJob } from '../../../contract/commands/bulk';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { getUpkeep, listFileTransfers, listPileSettings } from '../../../contract/commands/maintenance';
import { listPileMessages } from '../../../contract/connections/connections';
import { editCard } from '../../../contract/owners/cards';
import { resetPileKey } from '../../../contract/piles/piles';
import { reviewCards } from '../../features/commands/maintenance/offline-cards';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, at, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const ACCEPTED = { status: 'Accepted' };
const SETTINGS = [
  { key: 'SendLocalListMaxLength', readonly: true, value: '2' },
  { key: 'WifiPassword', readonly: false, value: 'the-wifi-secret' },
];
const ANSWERS = {
  UnlockConnector: () => ({ status: 'Unlocked' }),
  GetConfiguration: () => ({ configurationKey: SETTINGS }),
  GetDiagnostics: () => ({ fileName: 'box.log' }),
  GetLog: () => ({ ...ACCEPTED, filename: 'box.log' }),
  GetLocalListVersion: (_, is16) => (is16 ? { listVersion: 7 } : { versionNumber: 7 }),
  UpdateFirmware: (_, is16) => (is16 ? {} : ACCEPTED),
  GetVariables: ({ getVariableData: [asked] }) => ({
    getVariableResult: [
      { ...asked, attributeStatus: 'Accepted', attributeValue: asked.variable.name === 'ItemsPerMessage' ? '2' : 'W' },
    ],
  }),
  SetVariables: ({ setVariableData: [{ attributeValue, ...asked }] }) => ({
    setVariableResult: [{ ...asked, attributeStatus: attributeValue === 'later' ? 'RebootRequired' : 'Accepted' }],
  }),
  ChangeConfiguration: ({ value }) => ({ status: value === 'later' ? 'RebootRequired' : 'Accepted' }),
};

/** Everything in the store that an operator, or whoever holds a backup, could read. */
async function storedText(pile, lastAction) {
  const messages = async () => (await server.call(listPileMessages, { pileId: pile.id, action: lastAction })).list;
  await expect.poll(async () => JSON.stringify(await messages())).toContain('****');
  const tables = ['piles', 'pileMessages', 'pileSettings', 'pileTransfers', 'systemLog'];
  const rows = await Promise.all(tables.map((table) => server.app.db.selectFrom(table).selectAll().execute()));
  return JSON.stringify([rows, await server.call(listCommands, { pileId: pile.id })]);
}

describe.each(['ocpp1.6', 'ocpp2.0.1'])('%s', (protocol) => {
  const is16 = protocol === 'ocpp1.6';
  const SET = is16 ? 'ChangeConfiguration' : 'SetVariables';
  const keyIn = (params) =>
    is16 ? Buffer.from(params.value, 'hex').toString() : params.setVariableData[0].attributeValue;

  /** ocpp-rpc refuses whatever breaks the official schemas, in either direction. */
  async function connect() {
    const pile = await addPile(server, { protocol });
    const endpoint = `${server.url.replace('http', 'ws')}/ocpp`;
    const client = new RPCClient({
      endpoint,
      identity: pile.code,
      password: TEST_KEY,
      protocols: [protocol],
      strictMode: true,
      reconnect: false,
    });
    const [calls, failures, answers] = [[], [], { ...ANSWERS }];
    client.on('strictValidationFailure', ({ error }) => failures.push(error.message));
    client.handle(({ method, params }) => {
      calls.push({ method, params });
      return answers[method]?.(params, is16) ?? ACCEPTED;
    });
    onTestFinished(async () => {
      await client.close({ force: true });
      expect(failures).toEqual([]);
    });
    await client.connect();
    const station = { vendorName: 'Test', model: 'Box', firmwareVersion: '1.0' };
    const boot = (firmwareVersion) =>
      client.call(
        'BootNotification',
        is16
          ? { chargePointVendor: 'Test', chargePointModel: 'Box', firmwareVersion }
          : { reason: 'PowerUp', chargingStation: { ...station, firmwareVersion } },
      );
    await boot('1.0');
    await expect.poll(() => calls.length).toBe(1);
    const sent = (method) => calls.filter((call) => call.method === method).map(({ params }) => params);
    return { ...pile, client, answers, boot, sent, command: (request) => outcomeOf(server, pile, request) };
  }

  const connects = (pile, key) =>
    dial(server, pile, { key, offer: [protocol] }).then(
      ({ socket }) => once(socket.close() ?? socket, 'close').then(() => true),
      () => false,
    );

  test('every command fits the official schemas', async () => {
    const pile = await connect();
    const requests = [
      ...['idle', 'now', 'hard'].map((mode) => ({ action: 'reset', mode })),
      ...['status', 'meter', 'heartbeat', 'firmware', 'diagnostics'].map((message) => ({ action: 'trigger', message })),
      { action: 'trigger', message: 'meter', connector: 2 },
      { action: 'unlock' },
      { action: 'setAvailability', available: false },
      { action: 'setAvailability', available: true, connector: 1 },
      { action: 'clearCache' },
      { action: 'sendCards' },
      { action: 'readConfiguration' },
      { action: 'changeConfiguration', name: 'Connector(a):1:2.Enabled(b)', value: '' },
      { action: 'getDiagnostics', url: 'ftp://files.test/logs/' },
      { action: 'updateFirmware', url: 'https://files.test/box.bin' },
      { action: 'rotateKey' },
      { action: 'start' },
      { action: 'setSchedule', plan: { kind: 'valley' } },
      {
        action: 'setSchedule',
        plan: { kind: 'weekly', limitKw: 5, windows: [{ weekdays: [1], from: '22:00', to: '06:00' }] },
      },
      { action: 'chargeNow' },
    ];
    async function expectAccepted(request) {
      expect([request, await pile.command(request)]).toMatchObject([request, { status: 'accepted' }]);
    }
    for (const request of requests) await expectAccepted(request);

    const timestamp = at('19:30');
    const started = {
      eventType: 'Started',
      triggerReason: 'Authorized',
      seqNo: 0,
      transactionInfo: { transactionId: 'tx-9' },
    };
    await (is16
      ? pile.client.call('StartTransaction', { connectorId: 1, idTag: pile.tag, meterStart: 0, timestamp })
      : pile.client.call('TransactionEvent', {
          ...started,
          timestamp,
          idToken: { idToken: pile.tag, type: 'ISO14443' },
        }));
    for (const action of ['chargeNow', 'stop', 'clearSchedule']) await expectAccepted({ action });
    if (is16) return;
    expect(pile.sent('RequestStopTransaction')).toEqual([{ transactionId: 'tx-9' }]);
    await expectAccepted({
      action: 'updateFirmware',
      url: 'https://files.test/a.bin',
      certificate: 'PEM',
      signature: 'c2ln',
    });
    await pile.client.call('Heartbeat', {});
    await pile.client.call('Authorize', { idToken: { idToken: 'nobody', type: 'ISO14443' } });
    await pile.client.call('DataTransfer', { vendorId: 'acme' });
  });

  test("the owner's cards go out in chunks, and again when they change", async () => {
    const pile = await connect();
    const addCard = (tag, fields) => server.call(editCard, { tag: pile.code + tag, ownerId: pile.ownerId, ...fields });
    await addCard('A', { validUntil: '9999-12-31' });
    await addCard('B', { blocked: true });
    const chunks = () =>
      pile.sent('SendLocalList').map((chunk) => {
        const statuses = chunk.localAuthorizationList.map((card) => (card.idTagInfo ?? card.idTokenInfo).status);
        return `${chunk.updateType} ${chunk.listVersion ?? chunk.versionNumber} ${statuses}`;
      });
    let hasFailed = false;
    pile.answers.SendLocalList = ({ updateType }) => {
      if (updateType === 'Full' || hasFailed) return ACCEPTED;
      hasFailed = true;
      return { status: 'VersionMismatch' };
    };
    await pile.command({ action: 'sendCards' });
    expect(chunks()).toEqual([
      'Full 8 Accepted,Accepted',
      'Differential 9 Blocked',
      'Full 10 Accepted,Accepted',
      'Differential 11 Blocked',
    ]);

    await reviewCards(server.app);
    expect((await server.call(listCommands, { pileId: pile.id })).total).toBe(1);
    await addCard('C');
    await reviewCards(server.app);
    await expect.poll(async () => (await server.call(getUpkeep, { pileId: pile.id })).cards.count).toBe(4);
  });

  test('configuration is read and changed, and its secrets are kept nowhere', async () => {
    const pile = await connect();
    await pile.command({ action: 'readConfiguration' });
    const reportData = SETTINGS.map(({ key, readonly, value }) => ({
      component: { name: 'Box' },
      variable: { name: key },
      variableAttribute: [
        { type: 'Target', value: '9' },
        { value, mutability: readonly ? 'ReadOnly' : 'ReadWrite' },
      ],
    }));
    if (!is16) await pile.client.call('NotifyReport', { requestId: 1, generatedAt: at('10:00'), seqNo: 0, reportData });
    expect(await pile.command({ action: 'changeConfiguration', name: 'Zone.Name', value: 'later' })).toMatchObject({
      status: 'accepted',
      detail: 'It takes effect after a restart',
    });
    expect((await server.call(listPileSettings, { pileId: pile.id })).list).toMatchObject([
      { value: '2', readOnly: true },
      { value: null, readOnly: false },
      { name: 'Zone.Name', value: 'later' },
    ]);
    expect(await storedText(pile, is16 ? 'GetConfiguration' : 'NotifyReport')).not.toContain('the-wifi-secret');
    const key = { code: pile.code, action: 'changeConfiguration', name: 'authorizationkey', value: 'x' };
    expect(await server.send(sendCommand, key)).toMatchObject({
      code: 400,
      data: { fields: { name: expect.any(String) } },
    });
  });

  test('a rotated key replaces the old one, and is kept nowhere', async () => {
    const pile = await connect();
    await pile.command({ action: 'rotateKey' });
    const key = keyIn(pile.sent(SET).at(-1));
    const stored = await storedText(pile, SET);
    for (const spelling of [key, Buffer.from(key).toString('hex')]) expect(stored).not.toContain(spelling);
    expect([await connects(pile, TEST_KEY), await connects(pile, key)]).toEqual([false, true]);
  });

  test('a refused key is dropped, even if the pile quotes it', async () => {
    const pile = await connect();
    pile.answers[SET] = (params) => Promise.reject(new Error(`bad value ${JSON.stringify(params)}`));
    expect(await pile.command({ action: 'rotateKey' })).toMatchObject({ status: 'rejected' });
    const key = keyIn(pile.sent(SET).at(-1));
    expect(await storedText(pile, SET)).not.toContain(is16 ? Buffer.from(key).toString('hex') : key);
    expect([await connects(pile, key), await connects(pile, TEST_KEY)]).toEqual([false, true]);
  });

  test.each([
    ['either key works until the new one is used', false, [true, true, false]],
    ['resetting the key withdraws it', true, [false, false, false]],
  ])('when the answer to a rotation is lost, %s', async (_, isReset, expected) => {
    const pile = await connect();
    pile.answers[SET] = () => pile.client.close({ force: true }).then(() => new Promise(() => {}));
    expect(await pile.command({ action: 'rotateKey' })).toMatchObject({ status: 'unknown' });
    if (isReset) await server.call(resetPileKey, { id: pile.id });
    const results = [await connects(pile, TEST_KEY), await connects(pile, keyIn(pile.sent(SET).at(-1)))];
    await expect.poll(async () => !!(await server.call(getUpkeep, { pileId: pile.id })).keyRotatedAt).toBe(!isReset);
    expect([...results, await connects(pile, TEST_KEY)]).toEqual(expected);
  });

  test('an update shows its progress, is confirmed by the next boot, and keeps its password to itself', async () => {
    const pile = await connect();
    const stages = async () =>
      (await server.call(listFileTransfers, { pileId: pile.id })).list.map(({ stage }) => stage);
    await pile.command({ action: 'updateFirmware', url: 'https://me:hunter2@files.test/box.bin?token=hunter2' });
    expect(await stages()).toEqual(['requested']);
    for (const [status, stage] of [
      ['Downloading', 'transferring'],
      ['Idle', 'transferring'],
      ['Installing', 'installing'],
    ]) {
      await pile.client.call('FirmwareStatusNotification', { status });
      expect(await stages()).toEqual([stage]);
    }
    await pile.boot('1.0');
    expect(await stages()).toEqual(['installing']);
    await pile.boot('1.1');
    expect(await stages()).toEqual(['done']);
    expect(await storedText(pile, 'UpdateFirmware')).not.toContain('hunter2');
  });

  test('a bulk job gives each pile a key of its own, and passes over those that have none', async () => {
    const piles = [await connect(), await connect()];
    const keyless = await addPile(server, {
      protocol: 'ykc',
      code: `3201060001923${Number(is16)}`,
      password: undefined,
    });
    const ids = [...piles, keyless].map(({ id }) => id);
    const job = await server.call(startBulkJob, { piles: { ids }, command: { action: 'rotateKey' } });
    await expect.poll(() => server.call(getBulkJob, job)).toMatchObject({ accepted: 2, skipped: 1 });
    expect(new Set(piles.map((pile) => keyIn(pile.sent(SET).at(-1)))).size).toBe(2);
  });
});

test('firmware, configuration and keys are not for an Editor, alone or in bulk', async () => {
  const [editor, pile] = [await server.addUser(['Editor']), await addPile(server)];
  const url = 'https://files.test/a';
  const codes = [];
  for (const command of [
    { action: 'updateFirmware', url },
    { action: 'getDiagnostics', url },
    { action: 'readConfiguration' },
    { action: 'changeConfiguration', name: 'A', value: '1' },
    { action: 'rotateKey' },
    { action: 'reset' },
  ]) {
    const alone = await editor.send(sendCommand, { code: pile.code, ...command });
    codes.push([alone.code, (await editor.send(startBulkJob, { piles: { ids: [pile.id] }, command })).code]);
  }
  expect(codes).toEqual([...Array(5).fill([403, 403]), [202, 202]]);
});
