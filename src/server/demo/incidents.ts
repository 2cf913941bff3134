import type { Insertable, Updateable } from 'kysely';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import type { Text } from '../../contract/kernel/text';
import { storeReadings } from '../features/orders/intake/readings';
import { stopOrder } from '../features/orders/intake/stop';
import { priceOrder } from '../features/orders/pricing/price-order';
import type { Db, Row, Tables } from '../platform/db/database';
import type { DemoPile } from './history';
import { lastWorkingMs } from './records';

type Order = Row<'orders'>;
type Facts = Updateable<Tables['orders']>;
type PastCommand = Omit<Insertable<Tables['commands']>, 'expiresAtMs' | 'createdBy'>;

/** Changes what a pile is said to have reported. The flags and the bill follow from that by the usual rules. */
type Incident = (order: Order, tx: Db, zone: string) => Facts | Promise<Facts>;

const NO_STOP: Facts = {
  stopKey: null,
  stopReportedAtMs: null,
  stopArrivedAtMs: null,
  stopMilliWh: null,
  stopReason: null,
};

const stopOf = (order: Order): number => order.stopArrivedAtMs ?? order.startedAtMs;
const decision = (order: Order, decisionReason: string): Facts => ({
  decidedBy: 'editor',
  decidedAtMs: stopOf(order) + HOUR_MS,
  decisionReason,
});

const meterLeaps: Incident = ({ stopMilliWh }) => ({ stopMilliWh: (stopMilliWh ?? 0) + 655_350_000 });
const meterResets: Incident = () => ({ stopMilliWh: 0 });
const stopIsLost: Incident = () => ({ ...NO_STOP, endedBy: 'nextStart' });
const strangerCharges: Incident = () => ({
  startMethod: 'card',
  tag: '04F1E2D3C4',
  carId: null,
  notedFlags: '["cardRefused"]',
});
const operatorEnds: Incident = (order) => ({
  ...NO_STOP,
  endedBy: 'operator',
  ...decision(order, '桩断网未上报结束，车主确认已拔枪'),
});
const operatorSettles: Incident = async (order, ...rest) => ({
  ...(await meterLeaps(order, ...rest)),
  settledWh: order.energyWh,
  ...decision(order, '结束读数跳变，按车主提供的车端电量核定'),
});

const readingSpikes: Incident = async (order, tx) => {
  const spike = { atMs: order.startedAtMs + 50 * MINUTE_MS, milliWh: 99_999_999_000, powerW: null };
  await storeReadings(tx, order.id, [spike], stopOf(order));
  return {};
};

const meterIsSilent: Incident = async (order, tx) => {
  await tx.deleteFrom('readings').where('orderId', '=', order.id).execute();
  return { startMilliWh: null, stopMilliWh: null };
};

const strayStopFollows: Incident = async (order, tx, zone) => {
  const atMs = stopOf(order) + 7 * MINUTE_MS;
  const stop = { orderRef: 900_000 + order.id, tag: order.tag, atMs, milliWh: order.stopMilliWh, readings: [] };
  await stopOrder(tx, zone, order.pileId, { ...stop, reason: 'PowerLoss' }, atMs);
  return {};
};

const startedFromConsole: Incident = async ({ id: orderId, pileId, startedAtMs }, tx) => {
  await addCommand(tx, { pileId, orderId, action: 'start', status: 'accepted', createdAtMs: startedAtMs - 3000 });
  return { startMethod: 'remote', tag: null, carId: null };
};

const stoppedFromConsole: Incident = async (order, tx) => {
  const { id: orderId, pileId } = order;
  await addCommand(tx, { pileId, orderId, action: 'stop', status: 'accepted', createdAtMs: stopOf(order) - 2000 });
  return { stopReason: 'Remote' };
};

/** Newest first. */
const INCIDENTS: Incident[] = [
  meterLeaps,
  startedFromConsole,
  readingSpikes,
  strayStopFollows,
  meterIsSilent,
  stoppedFromConsole,
  strangerCharges,
  meterResets,
  startedFromConsole,
  meterLeaps,
  strayStopFollows,
  stopIsLost,
  operatorSettles,
  stoppedFromConsole,
  meterLeaps,
  readingSpikes,
  operatorEnds,
  strayStopFollows,
  startedFromConsole,
  meterResets,
  stoppedFromConsole,
];
const ORDERS_APART = 23;

async function addCommand(tx: Db, command: PastCommand): Promise<void> {
  const expiresAtMs = command.createdAtMs + 2 * MINUTE_MS;
  await tx
    .insertInto('commands')
    .values({ ...command, connector: 1, createdBy: 'editor', expiresAtMs })
    .execute();
}

/** Gives the last two weeks the mishaps that an operator deals with, and the notices that tell of them. */
export async function addIncidents(tx: Db, zone: string, piles: DemoPile[], nowMs: number): Promise<void> {
  const recent = await tx
    .selectFrom('orders')
    .selectAll()
    .where('startedAtMs', '>', nowMs - 20 * DAY_MS)
    .orderBy('id', 'desc')
    .execute();
  // A pile carries on from its last order's meter, so that one is left alone.
  const lastOrderIds = new Map(recent.toReversed().map(({ pileId, id }) => [pileId, id]));
  const victims = recent
    .filter(({ pileId, id }) => lastOrderIds.get(pileId) !== id)
    .filter((_, index) => index % ORDERS_APART === 0);

  const notices: { text: Text; link: string; atMs: number }[] = [];
  for (const [index, incident] of [...INCIDENTS.entries()].reverse()) {
    const order = victims[index];
    if (!order) continue;
    const { id, status } = await priceOrder(tx, zone, order, await incident(order, tx, zone));
    const text = { zh: `订单 ${id} 的电量存疑，等待核定`, en: `Order ${id} has doubtful energy and awaits review` };
    if (status === 'review') notices.push({ text, link: `/charging/orders/${id}`, atMs: stopOf(order) });
  }

  for (const [index, { household, row }] of piles.filter((pile) => pile.household.trouble).entries()) {
    const atMs = lastWorkingMs(household, nowMs);
    const isFaulted = household.trouble?.kind !== 'offline';
    const attempt = { pileId: row.id, action: 'start', createdAtMs: atMs + 20 * MINUTE_MS } as const;
    if (isFaulted || index % 5 === 0) await addCommand(tx, { ...attempt, status: isFaulted ? 'rejected' : 'expired' });
    const text = { zh: `充电桩 ${row.code} 报告故障`, en: `Pile ${row.code} reports a fault` };
    if (isFaulted) notices.push({ text, link: `/charging/piles/${row.id}`, atMs });
  }

  const welcome: Text = {
    zh: '欢迎试用。演示中的车主、车辆、充电桩和订单均为虚构',
    en: 'Welcome. The owners, cars, piles and orders of this demo are all invented',
  };
  const forEveryone = [
    ...notices.sort((a, b) => a.atMs - b.atMs).map((notice) => ({ ...notice, kind: 'notice' as const })),
    { text: welcome, link: null, atMs: nowMs, kind: 'email' as const },
  ];
  for (const { id: userId } of await tx.selectFrom('users').select('id').execute()) {
    const rows = forEveryone.map((notice) => ({ ...notice, userId, text: JSON.stringify(notice.text) }));
    await tx.insertInto('notices').values(rows).execute();
  }
}
