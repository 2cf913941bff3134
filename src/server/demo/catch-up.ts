import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import {
  beginRunning,
  endOf,
  type MeterReading,
  type Running,
  stopReadingWh,
  takeReadings,
} from '../../simulator/meter';
import type { FinishedCharge } from '../features/orders/intake/finished-charges';
import { addFinishedCharges } from '../features/orders/intake/finished-charges';
import { chargeRightsAt } from '../features/orders/rights';
import type { Db, Row } from '../platform/db/database';
import { entriesBetween } from './diary';
import type { Household } from './households';
import { asReported, originWh, report, resumeCharge, storeRunning } from './open-charges';

export interface DemoPile {
  household: Household;
  row: Row<'piles'>;
}

/** A pile's meter, and the charge that is under way on it. */
export interface PileState extends DemoPile {
  meterWh: number;
  running: Running | undefined;
}

/** For each household, the time up to which its diary is read. */
type UntilMs = (household: Household) => number;

const HISTORY_MS = 183 * DAY_MS;
const ALL_READINGS_MS = 21 * DAY_MS;
const QUARTER_HOUR_MS = 15 * MINUTE_MS;
const UNPLUGGED = 'EVDisconnected';

/** Stores the charges that the households' diaries hold since each pile's last order. */
export async function catchUp(tx: Db, zone: string, piles: DemoPile[], untilMs: UntilMs): Promise<PileState[]> {
  const { finished, states } = await readDiaries(tx, zone, piles, untilMs);
  await addFinishedCharges(tx, zone, finished);
  await storeOpenCharges(tx, zone, states, untilMs);
  return states;
}

/** Works out the charges since each pile's last order. It stores none, but ends an open order whose car has left. */
export async function readDiaries(
  tx: Db,
  zone: string,
  piles: DemoPile[],
  untilMs: UntilMs,
): Promise<{ finished: FinishedCharge[]; states: PileState[] }> {
  const finished: FinishedCharge[] = [];
  const states: PileState[] = [];
  for (const pile of piles) states.push(await readDiary(tx, zone, pile, untilMs(pile.household), finished));
  // In order of time across the fleet, so that order numbers rise as they do in real use.
  return { finished: finished.sort((a, b) => a.start.atMs - b.start.atMs), states };
}

export async function storeOpenCharges(tx: Db, zone: string, states: PileState[], untilMs: UntilMs): Promise<void> {
  const startMs = ({ running }: PileState): number => running?.charge.startedAtMs ?? 0;
  for (const { row, household, running } of states.toSorted((a, b) => startMs(a) - startMs(b))) {
    if (running) await storeRunning(tx, zone, row, running, untilMs(household));
  }
}

/** Ends the pile's open order if its car has left, and adds the charges that are over since to `finished`. */
async function readDiary(
  tx: Db,
  zone: string,
  pile: DemoPile,
  untilMs: number,
  finished: FinishedCharge[],
): Promise<PileState> {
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
    const running = await resumeCharge(tx, zone, household, last);
    if (endOf(running) > untilMs) return { ...pile, meterWh, running };
    const readings = asReported(takeReadings(running, QUARTER_HOUR_MS, untilMs), originWh(household, running));
    const atMs = endOf(running);
    [freeAtMs, meterWh] = [Math.max(freeAtMs, atMs), stopReadingWh(running, atMs)];
    const end = { atMs, milliWh: meterWh * 1000, reason: UNPLUGGED };
    await report(tx, zone, row.id, atMs, { ref: { by: 'id', id: last.id }, end, readings });
  }

  const rights = await chargeRightsAt(tx, zone, row, household.tag ?? null, untilMs);
  const entries = rights.verdict === 'accepted' ? entriesBetween(household, zone, freeAtMs, untilMs) : [];
  for (const { atMs, visit } of entries) {
    if (atMs <= freeAtMs) continue;
    const running = beginRunning(visit, atMs, meterWh);
    if (endOf(running) > untilMs) return { ...pile, meterWh, running: household.trouble ? undefined : running };
    const charge = finishedCharge(row, running);
    finished.push(charge);
    [freeAtMs, meterWh] = [charge.stop.atMs, charge.stop.milliWh / 1000];
  }
  return { ...pile, meterWh, running: undefined };
}

function finishedCharge(pile: Row<'piles'>, running: Running): FinishedCharge {
  const { tag = null, startedAtMs, startWh } = running.charge;
  const endMs = endOf(running);
  const stopWh = stopReadingWh(running, endMs);
  return {
    pile,
    start: { connector: 1, tag, atMs: startedAtMs, milliWh: startWh * 1000 },
    stop: { atMs: endMs, milliWh: stopWh * 1000, reason: UNPLUGGED, readings: asReported(pastReadings(running)) },
  };
}

/**
 * To keep the store small, older charges have only the readings around a change of power.
 * Those divide the energy among the price bands nearly as well.
 */
function pastReadings(running: Running): MeterReading[] {
  const endMs = endOf(running);
  if (Date.now() - endMs < ALL_READINGS_MS) return takeReadings(running, QUARTER_HOUR_MS, endMs);
  return takeReadings(running, HOUR_MS, endMs).filter(({ powerW }, index, all) =>
    [all[index - 1] ?? { powerW }, all[index + 1]].some((neighbour) => neighbour?.powerW !== powerW),
  );
}
