import type { Insertable } from 'kysely';
import { DAY_MS, dayOf, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import {
  beginRunning,
  endOf,
  type MeterReading,
  type Running,
  stopReadingWh,
  takeReadings,
} from '../../simulator/meter';
import { storeReadings } from '../features/orders/intake/readings';
import { stopOrder } from '../features/orders/intake/stop';
import { priceOrder } from '../features/orders/pricing/price-order';
import type { ChargeRights } from '../features/orders/rights';
import { chargeRightsAt } from '../features/orders/rights';
import { inChunks } from '../platform/db/chunks';
import type { Db, Row, Tables } from '../platform/db/database';
import { entriesBetween } from './diary';
import type { Household } from './households';
import { asReported, originWh, resume, storeRunning } from './open-charges';

export interface DemoPile {
  household: Household;
  row: Row<'piles'>;
}

/** Where a pile's story has got to. */
export interface Progress extends DemoPile {
  meterWh: number;
  running: Running | undefined;
}

interface PastCharge {
  pile: Row<'piles'>;
  rights: ChargeRights;
  running: Running;
}

const HISTORY_MS = 183 * DAY_MS;
const DETAILED_MS = 21 * DAY_MS;
const QUARTER_MS = 15 * MINUTE_MS;
const UNPLUGGED = 'EVDisconnected';

/** Stores what the piles' diaries say has happened since each one's last order, until `untilMs` of that pile. */
export async function catchUp(
  tx: Db,
  zone: string,
  piles: DemoPile[],
  untilMs: (household: Household) => number,
): Promise<Progress[]> {
  const past: PastCharge[] = [];
  const progress: Progress[] = [];
  for (const pile of piles) progress.push(await followDiary(tx, zone, pile, untilMs(pile.household), past));

  // In order of time across the fleet, so that order numbers rise as they do in real use.
  const byStart = (a: Running | undefined, b: Running | undefined): number =>
    (a?.charge.startedAtMs ?? 0) - (b?.charge.startedAtMs ?? 0);
  for (const lot of inChunks(past.sort((a, b) => byStart(a.running, b.running)))) await storePast(tx, zone, lot);
  for (const { row, household, running } of progress.toSorted((a, b) => byStart(a.running, b.running))) {
    if (running) await storeRunning(tx, zone, row, running, untilMs(household));
  }
  return progress;
}

/** Ends the pile's open order if its time is up, and adds the charges that are over since to `past`. */
async function followDiary(
  tx: Db,
  zone: string,
  pile: DemoPile,
  untilMs: number,
  past: PastCharge[],
): Promise<Progress> {
  const { household, row } = pile;
  const last = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', row.id)
    .orderBy('startedAtMs', 'desc')
    .limit(1)
    .executeTakeFirst();
  let freeAtMs = Math.max(last?.endedAtMs ?? row.createdAtMs, untilMs - HISTORY_MS);
  let meterWh = last ? (last.stopMilliWh ?? (last.startMilliWh ?? 0) + last.energyWh * 1000) / 1000 : 0;

  if (last?.endedBy === null) {
    const running = await resume(tx, zone, household, last);
    if (endOf(running) > untilMs) return { ...pile, meterWh, running };
    const readings = asReported(takeReadings(running, QUARTER_MS, untilMs), originWh(household, running));
    const atMs = endOf(running);
    [freeAtMs, meterWh] = [Math.max(freeAtMs, atMs), stopReadingWh(running, atMs)];
    const stop = { orderRef: last.id, tag: null, atMs, milliWh: meterWh * 1000, reason: UNPLUGGED, readings };
    await stopOrder(tx, zone, row.id, stop, atMs);
  }

  const rights = await chargeRightsAt(tx, zone, row, household.tag ?? null, untilMs);
  const entries = rights.verdict === 'accepted' ? entriesBetween(household, zone, freeAtMs, untilMs) : [];
  for (const { atMs, visit } of entries) {
    if (atMs <= freeAtMs) continue;
    const running = beginRunning(visit, atMs, meterWh);
    if (endOf(running) > untilMs) return { ...pile, meterWh, running: household.trouble ? undefined : running };
    past.push({ pile: row, rights, running });
    [freeAtMs, meterWh] = [endOf(running), stopReadingWh(running, endOf(running))];
  }
  return { ...pile, meterWh, running: undefined };
}

/** Replaying thousands of charges message by message would be slow, so their facts go in whole and are then priced. */
async function storePast(tx: Db, zone: string, charges: PastCharge[]): Promise<void> {
  const facts = charges.map((charge) => factsOf(charge, zone));
  const orders = await tx.insertInto('orders').values(facts).returningAll().execute();
  // Ids are given in the order of the rows, but need not be returned in it.
  for (const [index, order] of orders.sort((a, b) => a.id - b.id).entries()) {
    const { running } = charges[index] as PastCharge;
    await storeReadings(tx, order.id, asReported(pastReadings(running)), endOf(running));
    await priceOrder(tx, zone, order);
  }
}

/** Older charges keep only the readings around a change of power, which split the energy nearly as well. */
function pastReadings(running: Running): MeterReading[] {
  const endMs = endOf(running);
  if (Date.now() - endMs < DETAILED_MS) return takeReadings(running, QUARTER_MS, endMs);
  return takeReadings(running, HOUR_MS, endMs).filter(({ powerW }, index, all) =>
    [all[index - 1] ?? { powerW }, all[index + 1]].some((neighbour) => neighbour?.powerW !== powerW),
  );
}

function factsOf({ pile, rights, running }: PastCharge, zone: string): Insertable<Tables['orders']> {
  const { startMethod, tag, ownerId, payerId, carId } = rights;
  const { startedAtMs, startWh } = running.charge;
  const endMs = endOf(running);
  return {
    startMethod,
    tag,
    ownerId,
    payerId,
    carId,
    startedAtMs,
    pileId: pile.id,
    connector: 1,
    departmentId: pile.departmentId,
    regionCode: pile.regionCode,
    ratedW: pile.ratedW,
    startKey: String(startedAtMs),
    startReportedAtMs: startedAtMs,
    startArrivedAtMs: startedAtMs,
    startMilliWh: startWh * 1000,
    stopKey: String(endMs),
    stopReportedAtMs: endMs,
    stopArrivedAtMs: endMs,
    stopMilliWh: stopReadingWh(running, endMs) * 1000,
    stopReason: UNPLUGGED,
    endedBy: 'pile',
    notedFlags: '[]',
    status: 'charging',
    day: dayOf(startedAtMs, zone),
    flags: '[]',
  };
}
