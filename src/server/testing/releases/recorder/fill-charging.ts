import { addDays, dayOf, MINUTE_MS } from '../../../../calendar/business-time';
import { dial, type TestLink } from '../../test-pile';
import type { OpenCharge } from '../recording';
import type { Caller } from './caller';
import { type Release, runRelease, type Serving } from './release-process';

const KEY = 'the-recorded-pile-key';
const YKC_CODE = '42010000000077';
const TAGS = { host: 'A1B2C3D4', guest: 'B2C3D4E5' };

const periodsWith = (valleyPrice: string): object[] => [
  { band: 'valley', from: '22:00', to: '08:00', price: valleyPrice },
  { band: 'peak', from: '08:00', to: '22:00', price: '0.75', serviceFee: '0.05' },
];
/** 6 kW from 20:00 to 24:00: 12 kWh at 0.75 + 0.05, and 12 kWh at 0.35. */
const EVENING_BILL = { energyWh: 24_000, amountFen: 960 + 420 };

export const dayFromNow = (days: number): string => addDays(dayOf(Date.now(), 'Asia/Shanghai'), days);
const daysAgoAt = (days: number, clock: string): string => `${dayFromNow(-days)}T${clock}:00+08:00`;

export interface Fleet {
  hostId: number;
  guestId: number;
  tariffId: number;
  /** OLD16, which speaks OCPP 1.6, and OLD201. Both stay connected. */
  links: [TestLink, TestLink];
}

/** A tariff with versions, two owners, and a pile of each protocol. */
export async function fillFleet(server: Serving, admin: Caller, departmentId: number): Promise<Fleet> {
  const tariff = { name: '两段电价', note: 'Made up', periods: periodsWith('0.35') };
  const tariffId = await admin.add('tariff', tariff);
  const seasons = [{ name: '冬季', from: '12-01', to: '01-31', periods: periodsWith('0.29') }];
  await admin.add('tariff', {
    ...tariff,
    id: tariffId,
    periods: periodsWith('0.38'),
    seasons,
    effectiveOn: dayFromNow(30),
  });

  const hostId = await admin.add('owner', { name: '林晚晴', phone: '13900000011', note: '周末在家', departmentId });
  const guestId = await admin.add('owner', { name: "Sam O'Neil", phone: '13900000012' });
  const car = { ownerId: hostId, vin: 'LGXCE4CB0P0000001', plate: '鄂AD00011', model: '海豚' };
  await admin.add('card', { tag: TAGS.host, ownerId: hostId, carId: await admin.add('car', car), label: '蓝卡' });
  await admin.add('card', { tag: TAGS.guest, ownerId: guestId, validUntil: dayFromNow(365) });
  await admin.add('card', { tag: 'C3D4E5F6', ownerId: hostId, blocked: true });

  const pile = { ratedKw: 7, ownerId: hostId, tariffId, regionCode: '420106', installedOn: dayFromNow(-200) };
  const site = { name: '地库 B2', address: '晴川街8号 B2-017', departmentId };
  await admin.add('pile', { ...pile, ...site, code: 'OLD16', protocol: 'ocpp1.6', password: KEY });
  await admin.add('pile', { ...pile, code: 'OLD201', protocol: 'ocpp2.0.1', password: KEY });
  await admin.add('pile', { ...pile, code: YKC_CODE, protocol: 'ykc' });
  const first = await dial(server, { code: 'OLD16', tag: TAGS.host }, { key: KEY });
  await first.call('BootNotification', {
    chargePointVendor: 'Acme',
    chargePointModel: 'Wall 7',
    firmwareVersion: '1.4',
  });
  await first.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
  const second = await dial(server, { code: 'OLD201', tag: TAGS.host }, { key: KEY, offer: ['ocpp2.0.1'] });
  await second.call('BootNotification', {
    reason: 'PowerUp',
    chargingStation: { vendorName: 'Acme', model: 'Post 7' },
  });
  return { hostId, guestId, tariffId, links: [first, second] };
}

/** Ended orders of every kind, a share with its payments, and a closed month with a late order. */
export async function fillOrders(release: Release, server: Serving, admin: Caller, fleet: Fleet): Promise<void> {
  const [link, link201] = fleet.links;
  const metered = await link.start(daysAgoAt(70, '21:00'), 0);
  await link.sample(
    metered,
    daysAgoAt(70, '22:00'),
    { value: '6500' },
    { value: '6500', measurand: 'Power.Active.Import' },
  );
  await link.stop(metered, daysAgoAt(70, '23:30'), 14_000, { reason: 'EVDisconnected' });
  await admin.post('/statement/close', { month: dayFromNow(-69).slice(0, 7) });
  await link.charge(daysAgoAt(69, '10:00'), daysAgoAt(69, '11:00'), 4000);

  await link.charge(daysAgoAt(20, '10:00'), daysAgoAt(20, '11:00'), 800_000);
  const id = await link.charge(daysAgoAt(19, '10:00'), daysAgoAt(19, '11:00'), 700_000);
  await admin.post('/order/settle', { id, energyWh: 7000, reason: '电表跳变' });
  await link.stop(987_654, daysAgoAt(18, '09:00'), 123_456);

  const terms = { validFrom: dayFromNow(-15), from: '09:00', to: '17:00', serviceFee: '0.30', platformPercent: 10 };
  await admin.add('share', { ...terms, pileCode: 'OLD16', guestId: fleet.guestId });
  const ids: number[] = [];
  for (const days of [12, 11, 10]) {
    const orderId = await link.start(daysAgoAt(days, '10:00'), 0, { idTag: TAGS.guest });
    await link.stop(orderId, daysAgoAt(days, '13:00'), days * 1000);
    ids.push(orderId);
  }
  await admin.post('/sharePayment/pay', { ids: ids.slice(0, 2), note: '微信转账' });
  await admin.post('/sharePayment/payOut', { ids: ids.slice(0, 1) });
  await admin.post('/sharePayment/refund', { id: ids[1], reason: '重复收款' });

  await link201.call('TransactionEvent', chargeEvent('ended', 0, daysAgoAt(5, '07:00'), 0));
  await link201.call('TransactionEvent', chargeEvent('ended', 1, daysAgoAt(5, '08:00'), 5000));
  await link201.call('TransactionEvent', chargeEvent('ended', 2, daysAgoAt(5, '09:00'), 11_000));
  const ykc = ['--protocol', 'ykc', '--code', YKC_CODE, '--url', `tcp://127.0.0.1:${server.ykcPort}`];
  await runRelease(release, 'simulate', ...ykc, '--card', TAGS.host, '--energy', '0.002', '--interval', '1', '--once');
}

/** An OCPP 2.0.1 charge of three events: its start, one reading and its end. */
function chargeEvent(transactionId: string, seqNo: 0 | 1 | 2, timestamp: string, energyWh: number): object {
  return {
    eventType: ['Started', 'Updated', 'Ended'][seqNo],
    triggerReason: ['Authorized', 'MeterValuePeriodic', 'EVDeparted'][seqNo],
    seqNo,
    timestamp,
    transactionInfo: { transactionId },
    meterValue: [{ timestamp, sampledValue: [{ value: energyWh }] }],
    ...(seqNo === 0 && { evse: { id: 1, connectorId: 1 }, idToken: { idToken: TAGS.host, type: 'ISO14443' } }),
  };
}

/** Leaves a charge open on each OCPP pile. This comes last, just before the server is stopped. */
export async function leaveChargesOpen(admin: Caller, { links: [link, link201] }: Fleet): Promise<OpenCharge[]> {
  const [start, end] = [daysAgoAt(2, '20:00'), daysAgoAt(1, '00:00')];
  await link201.call('TransactionEvent', chargeEvent('open', 0, start, 11_000));
  await link201.call('TransactionEvent', chargeEvent('open', 1, daysAgoAt(2, '22:00'), 23_000));
  const namedId = (await admin.waitFor('order', (order) => order.pileCode === 'OLD201' && !order.endedAt)).id;

  const id = await link.start(start, 50_000);
  // So many readings at once are stored as one batch, which the server that next opens the store must sort in.
  const meterValue = Array.from({ length: 210 }, (_, index) => ({
    timestamp: new Date(Date.parse(start) + (index + 1) * MINUTE_MS).toISOString(),
    sampledValue: [{ value: String(50_000 + (index + 1) * 100) }],
  }));
  await link.call('MeterValues', { connectorId: 1, transactionId: id, meterValue });

  const stop16 = { action: 'StopTransaction', payload: { transactionId: id, meterStop: 74_000, timestamp: end } };
  const stop201 = { action: 'TransactionEvent', payload: chargeEvent('open', 2, end, 35_000) };
  return [
    { code: 'OLD16', protocol: 'ocpp1.6', key: KEY, stop: stop16, order: { id, ...EVENING_BILL } },
    { code: 'OLD201', protocol: 'ocpp2.0.1', key: KEY, stop: stop201, order: { id: namedId, ...EVENING_BILL } },
  ];
}
