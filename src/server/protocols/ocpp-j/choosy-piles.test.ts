import { RPCClient } from 'ocpp-rpc';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { addDays, DAY_MS, dayOf, HOUR_MS, wallClockAt } from '../../../calendar/business-time';
import { getUpkeep } from '../../../contract/commands/maintenance';
import { editCard } from '../../../contract/owners/cards';
import { swapPile, transferPile } from '../../../contract/piles/pile-life';
import { getPileSchedule } from '../../../contract/power/schedules';
import { editShare, endShare } from '../../../contract/shares/shares';
import { reviewCards } from '../../features/commands/maintenance/offline-cards';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, at, ordersOf, TEST_DAY, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const ZONE = 'Asia/Shanghai';
const [YES, NO] = [{ status: 'Accepted' }, { status: 'Rejected' }];
const VALLEY = { action: 'setSchedule', plan: { kind: 'valley' } };
const limitOf = (limitKw) => ({ action: 'setSchedule', plan: { kind: 'limit', limitKw } });
const now = () => new Date().toISOString();

/** The calls that steer charging, in the same words for both versions. */
function plain(method, params) {
  const wire = params.csChargingProfiles ?? params.chargingProfile;
  const [schedule] = [wire?.chargingSchedule].flat();
  const profile = wire && {
    id: wire.chargingProfileId ?? wire.id,
    level: wire.stackLevel,
    kind: wire.chargingProfileKind,
    purpose: wire.chargingProfilePurpose,
    charge: wire.transactionId,
    unit: schedule.chargingRateUnit,
    periods: schedule.chargingSchedulePeriod,
  };
  const connector = params.connectorId ?? params.evseId;
  if (/StartTransaction/.test(method))
    return ['start', { connector, profile, tag: params.idTag ?? params.idToken.idToken }];
  if (method === 'SetChargingProfile') return ['set', { connector, ...profile }];
  return method === 'ClearChargingProfile'
    ? ['clear', { id: params.id ?? params.chargingProfileId }]
    : [method, params];
}

describe.each(['ocpp1.6', 'ocpp2.0.1'])('%s', (protocol) => {
  const is16 = protocol === 'ocpp1.6';

  /** `takes` says by call whether the pile accepts it. Every frame is held against the official schemas. */
  async function connect(takes = {}, { settings = {}, ...fields } = {}) {
    const pile = await addPile(server, { protocol, ...fields });
    const endpoint = `${server.url.replace('http', 'ws')}/ocpp`;
    const client = new RPCClient({
      endpoint,
      identity: pile.code,
      password: TEST_KEY,
      protocols: [protocol],
      strictMode: true,
      reconnect: false,
    });
    const [calls, failures] = [[], []];
    client.on('strictValidationFailure', ({ error }) => failures.push(error.message));
    client.handle(({ method, params }) => {
      const [name, asked] = plain(method, params);
      calls.push([name, asked]);
      const [variable] = params.getVariableData ?? params.setVariableData ?? [];
      const { attributeValue, ...address } = variable ?? {};
      if (method === 'ChangeConfiguration') settings[params.key] = params.value;
      if (method === 'SetVariables') settings[address.variable.name] = attributeValue;
      const answers = {
        GetConfiguration: () => ({
          configurationKey: Object.entries(settings).map(([key, value]) => ({ key, value, readonly: false })),
        }),
        GetVariables: () => ({
          getVariableResult: [
            { ...address, attributeStatus: 'Accepted', attributeValue: settings[address.variable.name] },
          ],
        }),
        SetVariables: () => ({ setVariableResult: [{ ...address, attributeStatus: 'Accepted' }] }),
        GetLocalListVersion: () =>
          is16 ? { listVersion: settings.LocalAuthListEnabled ? 0 : -1 } : { versionNumber: 0 },
      };
      const refusal = name === 'SendLocalList' ? { status: 'Failed' } : NO;
      return answers[name]?.() ?? ((takes[name]?.(asked, settings) ?? true) ? YES : refusal);
    });
    onTestFinished(async () => {
      await client.close({ force: true });
      expect(failures).toEqual([]);
    });
    await client.connect();
    await client.call('Heartbeat', {});

    const termsIn = ({ idTagInfo, idTokenInfo }) => ({
      status: (idTagInfo ?? idTokenInfo)?.status,
      expiry: idTagInfo?.expiryDate ?? idTokenInfo?.cacheExpiryDateTime,
      group: idTagInfo?.parentIdTag ?? idTokenInfo?.groupIdToken?.idToken,
    });
    const event = (eventType, seqNo, transactionInfo, extra) =>
      client.call('TransactionEvent', {
        eventType,
        seqNo,
        transactionInfo,
        timestamp: now(),
        triggerReason: 'Authorized',
        evse: { id: 1 },
        ...extra,
      });
    return {
      ...pile,
      client,
      event,
      termsIn,
      sent: (name) => calls.filter(([each]) => each === name).map(([, asked]) => asked),
      command: (request) => outcomeOf(server, pile, request),
      schedule: () => server.call(getPileSchedule, { id: pile.id }),
      workarounds: async () => (await server.call(getUpkeep, { pileId: pile.id })).workarounds,
      boot: () =>
        client.call(
          'BootNotification',
          is16
            ? { chargePointVendor: 'V', chargePointModel: 'M' }
            : { reason: 'PowerUp', chargingStation: { vendorName: 'V', model: 'M' } },
        ),
      show: async (tag, type = 'ISO14443') =>
        termsIn(await client.call('Authorize', is16 ? { idTag: tag } : { idToken: { idToken: tag, type } })),
      begin: async (tag, { connector = 1, timestamp = now() } = {}) =>
        termsIn(
          await (is16
            ? client.call('StartTransaction', { connectorId: connector, idTag: tag, meterStart: 0, timestamp })
            : event(
                'Started',
                0,
                { transactionId: `${connector} ${timestamp}` },
                { timestamp, evse: { id: connector }, idToken: { idToken: tag, type: 'ISO14443' } },
              )),
        ),
    };
  }

  test("a pile that starts only for a card it knows gives the owner's remote start, once", async () => {
    const pile = await connect({ start: ({ tag }) => tag === `${pile.tag}B` }, { plugAndCharge: false });
    await server.call(editCard, { tag: `${pile.tag}A`, ownerId: pile.ownerId, blocked: true });
    await server.call(editCard, { tag: `${pile.tag}B`, ownerId: pile.ownerId, validUntil: '2099-01-01' });
    expect(await pile.command({ action: 'start' })).toMatchObject({ status: 'accepted' });
    expect(pile.sent('start').map(({ tag }) => tag)).toEqual([expect.stringMatching(/^R/), pile.tag, `${pile.tag}B`]);

    const timestamp = new Date(Date.now() - 1000).toISOString();
    for (const _repeat of [1, 2]) {
      expect(await pile.begin(`${pile.tag}b`, { timestamp })).toMatchObject({
        status: 'Accepted',
        expiry: '2099-01-01T16:00:00.000Z',
      });
    }
    expect(await pile.begin(`${pile.tag}B`)).toMatchObject({ status: 'Accepted' });
    expect(await ordersOf(server, pile)).toMatchObject([
      { startMethod: 'remote', ownerId: pile.ownerId, tag: null },
      { startMethod: 'card', flags: [] },
    ]);

    await pile.command({ action: 'start', connector: 2 });
    expect(pile.sent('start').slice(3)).toMatchObject([{ tag: `${pile.tag}B` }]);
  });

  test('a swipe after a refused start is a start by card, and nothing is learnt', async () => {
    const pile = await connect({ start: () => false });
    expect(await pile.command({ action: 'start' })).toMatchObject({ status: 'rejected', detail: 'Rejected' });
    await pile.begin(pile.tag);
    expect(await ordersOf(server, pile)).toMatchObject([{ startMethod: 'card', flags: [] }]);
    expect(await pile.workarounds()).toEqual([]);
  });

  test('"charge now" starts first and lifts afterwards, on a pile that refuses both in one call', async () => {
    const pile = await connect({ start: ({ profile }) => !profile });
    await pile.command(VALLEY);
    expect(await pile.command({ action: 'chargeNow' })).toMatchObject({ status: 'accepted' });
    await pile.begin(pile.sent('start').at(-1).tag);
    await expect.poll(async () => (await pile.schedule()).lifted).toBe(true);
    expect(pile.sent('set').slice(1)).toMatchObject([
      { connector: 1, purpose: 'TxProfile', charge: expect.anything() },
    ]);
    expect(await pile.workarounds()).toEqual(['startThenLift']);
  });

  test('each connector is freed by a profile of its own', async () => {
    const pile = await connect();
    await pile.command(VALLEY);
    for (const connector of [1, 2]) await pile.begin(pile.tag, { connector });
    await pile.command({ action: 'chargeNow', connector: 1 });
    expect(await pile.schedule()).toMatchObject({ lifted: true, limitedConnectors: [2] });
    await pile.command({ action: 'chargeNow', connector: 2 });
    expect(pile.sent('set').map(({ id }) => id)).toEqual([1, 2, 3]);
  });

  test.each([true, false])(
    '"charge now" asks for a start where an open charge draws nothing (taken: %s)',
    async (isTaken) => {
      const pile = await connect({ start: () => isTaken });
      await pile.command(VALLEY);
      if (is16) {
        await pile.begin(pile.tag, { timestamp: at('10:00') });
        await pile.client.call('StatusNotification', { connectorId: 1, status: 'Preparing', errorCode: 'NoError' });
      } else await pile.event('Started', 0, { transactionId: 'a', chargingState: 'EVConnected' });
      expect(await pile.command({ action: 'chargeNow' })).toMatchObject({ status: 'accepted' });
      expect(pile.sent('start')[0]).toMatchObject({ connector: 1, profile: { purpose: 'TxProfile' } });
      expect((await pile.schedule()).lifted).toBe(!isTaken);
    },
  );

  test.each([
    ['otherRateUnit', ({ unit }) => unit === 'W'],
    ['withoutPhases', ({ periods }) => !periods[0].numberPhases],
    ['stackLevelOne', ({ level }) => level === 1],
    ['scheduleOnConnector', ({ connector }) => connector === 1],
    ['limitWithoutRepeat', ({ kind }) => kind === 'Absolute'],
  ])('%s is found, and used at once the next time', async (name, set) => {
    const pile = await connect({ set });
    expect(await pile.command(limitOf(7))).toMatchObject({ status: 'accepted' });
    const before = pile.sent('set').length;
    await pile.command(limitOf(5));
    expect([await pile.workarounds(), pile.sent('set').length]).toEqual([[name], before + 1]);
  });

  test('a profile whose id the pile holds is cleared first, until the device is swapped', async () => {
    const held = new Set();
    const pile = await connect({
      set: ({ id }) => !held.has(id) && !!held.add(id),
      clear: ({ id }) => held.delete(id),
    });
    for (const limitKw of [5, 6, 7]) expect(await pile.command(limitOf(limitKw))).toMatchObject({ status: 'accepted' });
    expect([pile.sent('set').length, await pile.workarounds()]).toEqual([4, ['clearProfileFirst']]);
    await server.call(swapPile, { code: pile.code, openingWh: 0 });
    expect(await pile.workarounds()).toEqual([]);
  });

  test('the earlier schedule is put back after a refusal, and sent again at boot', async () => {
    let isBusy = false;
    const pile = await connect({ set: ({ periods }) => !isBusy && periods.length > 1 });
    const state = async () => (await pile.schedule()).schedule;
    const refused = { status: 'rejected', detail: 'Rejected', plan: { limitKw: 5 }, heldPlan: VALLEY.plan };
    await pile.command(VALLEY);
    await pile.command(limitOf(5));
    expect(pile.sent('set').at(-1).periods).toHaveLength(3);
    expect(await state()).toMatchObject({ ...refused, acceptedAt: expect.any(String) });

    isBusy = true;
    await pile.command(limitOf(5));
    expect(await state()).toMatchObject({ ...refused, acceptedAt: null });
    isBusy = false;
    await pile.boot();
    await expect.poll(state).toMatchObject({ ...refused, acceptedAt: expect.any(String) });
  });

  test('a limit below 6 A on three phases goes on one phase, or is refused; amps are at 220 V', async () => {
    const settings = { ChargingScheduleAllowedChargingRateUnit: 'Current,Power', RateUnit: 'A,W' };
    const pile = await connect({}, { settings });
    expect(await pile.command(limitOf(3.5))).toMatchObject({
      status: 'rejected',
      detail: expect.stringContaining('4 kW'),
    });
    Object.assign(settings, { ConnectorSwitch3to1PhaseSupported: 'true', Phases3to1: 'true' });
    await pile.command(limitOf(3.5));
    Object.assign(settings, { ChargingScheduleAllowedChargingRateUnit: 'Current', RateUnit: 'A' });
    for (const limitKw of [3.9, 6.6]) await pile.command(limitOf(limitKw));
    expect(pile.sent('set').map(({ periods: [{ numberPhases, limit }] }) => `${numberPhases}x${limit}`)).toEqual([
      '1x3500',
      '1x16',
      '3x10',
    ]);
  });

  test('lists are switched on first, and carry expiry and group unless the pile refuses groups', async () => {
    let takesGroups = true;
    const pile = await connect({
      SendLocalList: (list, { LocalAuthListEnabled, Enabled }) =>
        !!(LocalAuthListEnabled ?? Enabled) && (takesGroups || !JSON.stringify(list).includes('HOME')),
    });
    await server.call(editCard, { tag: `${pile.tag}A`, ownerId: pile.ownerId, validUntil: TEST_DAY });
    const listed = () => pile.sent('SendLocalList').at(-1).localAuthorizationList.map(pile.termsIn);
    const { group } = await pile.show(pile.tag);
    await pile.command({ action: 'sendCards' });
    expect(listed()).toEqual([
      { status: 'Accepted', group },
      { status: 'Expired', group, expiry: at('24:00') },
    ]);
    takesGroups = false;
    expect(await pile.command({ action: 'sendCards' })).toMatchObject({ status: 'accepted' });
    expect(listed()).toEqual([{ status: 'Accepted' }, { status: 'Expired', expiry: at('24:00') }]);
  });

  test("a guest's card expires as the hours close, and is forgotten when the share ends or the pile is sold", async () => {
    const [pile, guest] = [await connect(), await addPile(server)];
    const closesMs = Math.floor(Date.now() / HOUR_MS + 3) * HOUR_MS;
    const clock = (atMs) => wallClockAt(atMs, ZONE).slice(11, 16);
    const hours = {
      from: clock(closesMs - 6 * HOUR_MS),
      to: clock(closesMs),
      validFrom: addDays(dayOf(Date.now(), ZONE), -3),
    };
    const share = await server.call(editShare, {
      pileCode: pile.code,
      guestId: guest.ownerId,
      serviceFee: '0.4',
      platformPercent: 10,
      ...hours,
    });
    const [own, theirs] = [await pile.show(pile.tag), await pile.show(guest.tag)];
    expect(own).toEqual({ status: 'Accepted', group: `HOME${pile.ownerId}` });
    expect(theirs).toEqual({
      status: 'Accepted',
      group: `HOME${guest.ownerId}`,
      expiry: new Date(closesMs).toISOString(),
    });
    expect(
      await pile.begin(guest.tag, { connector: 2, timestamp: new Date(Date.now() - DAY_MS).toISOString() }),
    ).toEqual(theirs);
    expect(pile.sent('ClearCache')).toEqual([]);

    await server.call(endShare, share);
    await expect.poll(() => pile.sent('ClearCache')).toHaveLength(1);
    const late = await pile.begin(guest.tag, { timestamp: new Date(Date.now() - HOUR_MS).toISOString() });
    expect([late.status, Date.parse(late.expiry) <= Date.now()]).toEqual(['Accepted', true]);

    const sold = await connect();
    await server.call(transferPile, { code: sold.code, toOwnerId: guest.ownerId });
    await expect.poll(() => sold.sent('ClearCache')).toHaveLength(1);
  });

  test.skipIf(is16)('a listed card has the type that the pile last gave it', async () => {
    const pile = await connect();
    const types = () =>
      pile
        .sent('SendLocalList')
        .at(-1)
        .localAuthorizationList.map(({ idToken }) => idToken.type);
    await pile.show(`${pile.tag}a`, 'ISO15693');
    await server.call(editCard, { tag: `${pile.tag}A`, ownerId: pile.ownerId });
    await pile.command({ action: 'sendCards' });
    expect(types()).toEqual(['ISO14443', 'ISO15693']);
    await pile.show(`${pile.tag}A`);
    await pile.event('Started', 0, { transactionId: 'a' }, { idToken: { idToken: pile.tag, type: 'Local' } });
    await reviewCards(server.app);
    await expect.poll(types).toEqual(['Local', 'ISO14443']);
  });
});
