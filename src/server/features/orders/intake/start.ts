import type { Insertable } from 'kysely';
import { dayOf } from '../../../../calendar/business-time';
import { believedTime } from '../../../../pricing/pile-clock';
import type { Db, Row, Tables } from '../../../platform/db/database';
import { precompiled } from '../../../platform/db/precompiled';
import type { Start, Verdict } from '../../../protocols/port';
import { spendRemoteStart } from '../../commands/queue';
import { openOrdersOf } from '../../piles/charging';
import { inferConnectorStatus } from '../../piles/connectors';
import { pileOf } from '../../piles/find';
import { flagsIn } from '../pricing/figures';
import { priceOrder } from '../pricing/price-order';
import { chargeRightsAt } from '../rights';

/** Opens an order, or finds the one that the same message opened before. */
export async function startOrder(
  tx: Db,
  zone: string,
  pileId: number,
  start: Start,
  arrivedAtMs: number,
): Promise<{ orderId: number; verdict: Verdict }> {
  const startKey = [start.connector, start.atMs, start.milliWh, start.tag?.toUpperCase()].join('|');
  const earlier = await sameStart(tx, pileId, startKey, start);
  if (earlier) {
    const { verdict } = await chargeRightsAt(tx, zone, await pileOf(tx, pileId), start.tag, earlier.startedAtMs);
    return { orderId: earlier.id, verdict: repeatedVerdict(earlier, verdict) };
  }

  const abandoned = (await openOrdersOf(tx, pileId)).find(({ connector }) => connector === start.connector);
  if (abandoned) await priceOrder(tx, zone, abandoned, { endedBy: 'nextStart' });

  const { order, verdict } = await insertOrder(tx, zone, pileId, start, arrivedAtMs, { startKey });
  await priceOrder(tx, zone, order);
  await inferConnectorStatus(tx, order, 'start', order.startedAtMs);
  return { orderId: order.id, verdict };
}

export const findByStart = precompiled((db, { pileId, startKey }: { pileId: number; startKey: string }) =>
  db.selectFrom('orders').selectAll().where('pileId', '=', pileId).where('startKey', '=', startKey),
);

export const addOrder = precompiled((db, order: Insertable<Tables['orders']>) =>
  db.insertInto('orders').values(order).returningAll(),
);

/** Stores a new order with the rights that its start had. It has no figures until `priceOrder` has seen it. */
export async function insertOrder(
  tx: Db,
  zone: string,
  pileId: number,
  start: Start,
  arrivedAtMs: number,
  naming: Pick<Insertable<Tables['orders']>, 'startKey' | 'pileRef' | 'endedBy'>,
): Promise<{ order: Row<'orders'>; verdict: Verdict }> {
  const { values, verdict, commandId } = await judgeStart(tx, zone, await pileOf(tx, pileId), start, arrivedAtMs);
  const [order] = (await addOrder(tx, { ...values, ...naming })) as [Row<'orders'>];
  if (commandId) await spendRemoteStart(tx, commandId, order.id);
  return { order, verdict };
}

/** The verdict on a start, the values of the order that it opens, and the remote start that it answers, if any. */
export async function judgeStart(db: Db, zone: string, pile: Row<'piles'>, start: Start, arrivedAtMs: number) {
  const startedAtMs = believedTime({ reportedAtMs: start.atMs, arrivedAtMs });
  const { verdict, commandId, ...rights } = await chargeRightsAt(db, zone, pile, start.tag, startedAtMs);
  const refusal = rights.startMethod === 'plug' ? 'cardMissing' : 'cardRefused';
  const values = {
    pileId: pile.id,
    connector: start.connector,
    departmentId: pile.departmentId,
    regionCode: pile.regionCode,
    ratedW: pile.ratedW,
    startReportedAtMs: start.atMs,
    startArrivedAtMs: arrivedAtMs,
    startMilliWh: start.milliWh,
    notedFlags: JSON.stringify(verdict === 'accepted' ? [] : [refusal]),
    status: 'charging' as const,
    startedAtMs,
    day: dayOf(startedAtMs, zone),
    flags: '[]',
    ...rights,
  };
  return { values, verdict, commandId };
}

async function sameStart(tx: Db, pileId: number, startKey: string, start: Start): Promise<Row<'orders'> | undefined> {
  // With no time in it, the same content may well be another charge, unless the first is still open.
  return (await findByStart(tx, { pileId, startKey })).find(({ endedBy }) => start.atMs !== null || endedBy === null);
}

/** A repeat gets the first answer, although the remote start that allowed it is used up by now. */
function repeatedVerdict(order: Row<'orders'>, verdictNow: Verdict): Verdict {
  const wasRefused = flagsIn(order.notedFlags).some((flag) => flag === 'cardRefused' || flag === 'cardMissing');
  if (!wasRefused) return 'accepted';
  return verdictNow === 'accepted' ? 'unknown' : verdictNow;
}
