import { randomUUID } from 'node:crypto';
import { MINUTE_MS, wallClockAt } from '../../calendar/business-time';
import type { Protocol } from '../../contract/piles/piles';
import { beginRunning, type MeterReading, type Running, resumeFromReading, takeReadings } from '../../simulator/meter';
import { serialOf } from '../../wire/ykc-messages';
import { storeChargeEvents } from '../features/orders/intake/store-events';
import { priceOrder } from '../features/orders/pricing/price-order';
import { readingsOf } from '../features/orders/readings';
import type { Db, Row } from '../platform/db/database';
import type { ChargeEvent, PileReading } from '../protocols/port';
import { visitBegunAt } from './diary';
import type { Household } from './households';

/** Charges that pass between the store and a live pile, in the form that the pile's protocol gives them. */

/** The meter value from which a pile counts its readings. A YKC pile counts each charge from its own start. */
export function originWh({ protocol }: { protocol: Protocol }, { charge }: Running): number {
  return protocol === 'ykc' ? charge.startWh : 0;
}

export function asReported(readings: MeterReading[], fromWh = 0): PileReading[] {
  return readings.map(({ atMs, meterWh, powerW }) => ({ atMs, milliWh: (meterWh - fromWh) * 1000, powerW }));
}

/** Rebuilds a simulated pile's running charge from its open order and the stored readings. */
export async function resumeCharge(tx: Db, zone: string, household: Household, open: Row<'orders'>): Promise<Running> {
  const order = open.startMilliWh === 0 ? await withLastMeter(tx, zone, open) : open;
  const visit = visitBegunAt(household, zone, order.startedAtMs);
  const running = beginRunning(visit, order.startedAtMs, (order.startMilliWh ?? 0) / 1000);
  const trail = (await readingsOf(tx, order.id))
    .map(({ reportedAtMs, milliWh }) => ({
      atMs: reportedAtMs,
      meterWh: originWh(household, running) + milliWh / 1000,
    }))
    .sort((a, b) => a.atMs - b.atMs);
  Object.assign(running.charge, { ref: order.pileRef ?? String(order.id), trail });
  for (const { atMs, meterWh } of trail) {
    running.readAtMs = atMs;
    running.readWh = Math.max(running.readWh, meterWh);
  }
  resumeFromReading(running);
  return running;
}

/**
 * A YKC pile reports its meter only when a charge ends, so an open order starts at 0. The simulated pile that knew
 * the true value stopped with the last run, so the previous order's stop reading stands in.
 */
async function withLastMeter(tx: Db, zone: string, order: Row<'orders'>): Promise<Row<'orders'>> {
  const earlier = tx
    .selectFrom('orders')
    .select('stopMilliWh')
    .where('pileId', '=', order.pileId)
    .where('id', '<', order.id);
  const last = await earlier.orderBy('id', 'desc').limit(1).executeTakeFirst();
  return last?.stopMilliWh ? priceOrder(tx, zone, order, { startMilliWh: last.stopMilliWh }) : order;
}

/** Reports a running charge's start, and its readings until `untilMs`, as its pile would have. */
export async function storeRunning(
  tx: Db,
  zone: string,
  pile: Row<'piles'>,
  running: Running,
  untilMs: number,
): Promise<void> {
  const { charge } = running;
  const { startedAtMs } = charge;
  // A reading every quarter hour, then every minute up to now, so that the live pile starts with no backlog to send.
  const taken = [15 * MINUTE_MS, MINUTE_MS].flatMap((sampleMs) => takeReadings(running, sampleMs, untilMs));
  charge.trail = [...(charge.trail ?? []), ...taken];
  const start = { connector: 1, tag: charge.tag ?? null, atMs: startedAtMs, milliWh: charge.startWh * 1000 };

  const started = { start, connector: 1, tag: start.tag };
  if (!charge.ref && pile.protocol === 'ocpp1.6') {
    charge.ref = String(await report(tx, zone, pile.id, startedAtMs, { ref: { by: 'start' }, ...started }));
  } else if (!charge.ref) {
    const isYkc = pile.protocol === 'ykc';
    charge.ref = isYkc ? serialOf(pile.code, 1, wallClockAt(startedAtMs, zone), 1) : randomUUID();
    await report(tx, zone, pile.id, startedAtMs, {
      ref: { by: 'name', name: charge.ref },
      timedOnArrival: isYkc,
      ...started,
    });
  }
  const readings = asReported(taken, originWh(pile, running));
  await report(tx, zone, pile.id, untilMs, { ref: { by: 'guess', isPlaceholder: false }, connector: 1, readings });
}

/** Reports one event as a pile would, at `arrivedAtMs`. What it leaves out, the pile did not say. */
export async function report(
  tx: Db,
  zone: string,
  pileId: number,
  arrivedAtMs: number,
  said: Pick<ChargeEvent, 'ref'> & Partial<ChargeEvent>,
): Promise<number> {
  const event = { connector: null, tag: null, atMs: (said.start ?? said.end)?.atMs ?? null, readings: [], ...said };
  const [stored] = await storeChargeEvents(tx, zone, [{ pileId, event, arrivedAtMs }]);
  return stored?.orderId ?? 0;
}
