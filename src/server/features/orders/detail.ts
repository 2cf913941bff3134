import type { OrderDetail } from '../../../contract/orders/orders';
import { spansBetween } from '../../../pricing/bill';
import type { Point } from '../../../pricing/chain';
import { meanPowerW } from '../../../pricing/curve';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import type { View } from '../../kernel/view';
import { showLine, showSpan } from '../tariffs/calculator';
import { ratesOf, versionNumber, versionsOf } from '../tariffs/versions';
import { billLinesOf } from './find';
import { pileRecordOf } from './pile-record';
import { explainOrder } from './pricing/on-thread';
import { findOrder, meterWh, showOrder } from './queries';

/** An order with all that explains its bill. The lines are the stored ones; only the picture is worked out again. */
export async function getOrder({ db, actor, zone, language }: View, id: number): Promise<OrderDetail> {
  const order = await findOrder(db, actor, id);
  const readingsPruned = order.prunedAtMs !== null;
  const curve = readingsPruned ? [] : (await explainOrder({ db, zone }, order)).curve;
  const lines = await billLinesOf(db, order.id);
  const car = order.carId === null ? undefined : await findRecord(db, 'cars', order.carId);
  const priced = await db
    .selectFrom('tariffVersions')
    .innerJoin('tariffs', 'tariffs.id', 'tariffVersions.tariffId')
    .select(['tariffs.id', 'name', 'rates'])
    .where('tariffVersions.id', '=', order.tariffVersionId ?? 0)
    .executeTakeFirst();
  const versions = priced ? await versionsOf(db, priced.id) : [];
  const untilMs = order.endedAtMs ?? curve.at(-1)?.atMs ?? order.startedAtMs;
  const { amountFen, unreadable } = pileRecordOf(order);
  const { decidedBy, decidedAtMs, decisionReason } = order;

  return {
    ...showOrder(order, language),
    ratedKw: order.ratedW / 1000,
    carName: car?.plate ?? car?.vin ?? null,
    meterStartWh: meterWh(order.startMilliWh),
    meterStopWh: meterWh(order.stopMilliWh),
    stopReason: order.stopReason,
    pileAmountFen: amountFen ?? null,
    unreadableRecord: unreadable ?? null,
    pileRef: order.pileRef,
    tariff: priced ? { ...priced, versionNumber: versionNumber(versions, order.tariffVersionId) } : null,
    lines: lines.map(showLine),
    tierCycle: order.tierCycle,
    tierUsedWh: order.tierUsedWh,
    spans: priced ? spansBetween(ratesOf(priced), zone, order.startedAtMs, untilMs).map(showSpan) : [],
    curve: showCurve(curve),
    readingsPruned,
    decision:
      decidedAtMs === null ? null : { by: decidedBy ?? '', at: isoOf(decidedAtMs), reason: decisionReason ?? '' },
  };
}

function showCurve(points: Point[]): OrderDetail['curve'] {
  return points.map((point, index) => ({
    at: isoOf(point.atMs),
    energyWh: Math.round(point.milliWh / 1000),
    // The first point has nothing before it, so it shows the power that follows.
    powerW: meanPowerW(points[index - 1], point) ?? meanPowerW(point, points[index + 1]) ?? 0,
  }));
}
