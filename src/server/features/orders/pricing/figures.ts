import { DAY_MS } from '../../../../calendar/business-time';
import type { OrderFlag } from '../../../../contract/orders/order-flags';
import type { OrderStatus } from '../../../../contract/orders/orders';
import { type BandSplit, billByBands } from '../../../../pricing/band-split';
import { type Bill, billFor } from '../../../../pricing/bill';
import { deliverableMilliWh, generousRatingW, type Point } from '../../../../pricing/chain';
import { meanPowerW, scaledCurve, steadyCurve } from '../../../../pricing/curve';
import { type MeterFigures, wholeWh } from '../../../../pricing/meter-faults';
import { KWH_IN_MILLI_WH } from '../../../../pricing/meter-scale';
import { type Reading as MeterReading, measure } from '../../../../pricing/metering';
import { type ChargeTimes, chargeTimes, isBelievable } from '../../../../pricing/pile-clock';
import { withAmount } from '../../../../pricing/set-amount';
import type { GuestBill } from '../../../../pricing/sharing';
import { guestBill, refundedBill } from '../../../../pricing/sharing';
import type { Rates } from '../../../../pricing/tariff';
import type { Row } from '../../../platform/db/database';
import { lacksEvents, type PileRecord, pileRecordOf } from '../pile-record';
import { isBootMark, type Reading } from '../readings';
import { NOT_REPORTED } from '../tables';

type Order = Row<'orders'>;

/** What an order's facts and readings say, before any price. */
export interface Measurement {
  startMs: number;
  endMs: number | null;
  curve: Point[];
  energyWh: number;
  powerW: number | null;
  estimated: boolean;
  flags: OrderFlag[];
  figures: MeterFigures;
  /** The pile's own split of the energy, if it gave one. */
  bandShares?: BandSplit | undefined;
}

/** An operator must look at these before the order is billed. */
const DOUBTS: OrderFlag[] = [
  'energyImpossible',
  'aboveRating',
  'meterRestarted',
  'moreEnergyShown',
  'readingsUnusable',
  'energyUnknown',
  'powerContradicts',
  'endMissing',
  'durationImpossible',
  'mayBeDuplicate',
  'recordUnreadable',
  'wentOnCharging',
];

export const MAX_IMPORTED_DURATION_MS = 60 * DAY_MS;

export function flagsIn(json: string): OrderFlag[] {
  return JSON.parse(json);
}

export function withFlag(json: string, flag: OrderFlag): string {
  return JSON.stringify([...new Set([...flagsIn(json), flag])]);
}

export function timesOf(order: Order): ChargeTimes {
  const start = { reportedAtMs: order.startReportedAtMs, arrivedAtMs: order.startArrivedAtMs };
  if (order.stopArrivedAtMs === null) return chargeTimes(start);
  return chargeTimes(start, { reportedAtMs: order.stopReportedAtMs, arrivedAtMs: order.stopArrivedAtMs });
}

/** History from another platform is believed however old it is. Where its end is no use, it ends where it starts. */
function measureImported(order: Order): Measurement {
  const startMs = order.startReportedAtMs ?? order.startedAtMs;
  const durationMs = (order.stopReportedAtMs ?? startMs) - startMs;
  const milliWh = order.stopMilliWh ?? 0;
  const isPossible = durationMs === 0 ? milliWh === 0 : durationMs > 0 && durationMs <= MAX_IMPORTED_DURATION_MS;
  const endMs = isPossible ? startMs + durationMs : startMs;
  const measured = measure({
    ratedW: order.ratedW,
    start: { atMs: startMs, milliWh: 0 },
    stop: { atMs: endMs, milliWh },
    readings: [],
  });

  const flags = flagsIn(order.notedFlags);
  if (order.stopReportedAtMs === null) flags.push('endMissing');
  else flags.push(...(isPossible ? measured.faults : (['durationImpossible'] as const)));
  if (order.settledWh !== null) flags.push('settled');
  const energyWh = order.settledWh ?? measured.energyWh;
  const curve = steadyCurve(startMs, endMs, energyWh);
  return { startMs, endMs, curve, energyWh, powerW: null, estimated: energyWh > 0, flags, figures: measured.figures };
}

export function measurementOf(order: Order, stored: Reading[]): Measurement {
  if (order.imported) return measureImported(order);
  const times = timesOf(order);
  const reported = (value: number): number | null => (value === NOT_REPORTED ? null : value);
  const stamps = stored.map((row) => ({ ...row, reportedAtMs: reported(row.reportedAtMs) }));
  const readings: MeterReading[] = stamps.map((row) => ({
    atMs: times.timeOf(row),
    milliWh: reported(row.milliWh),
    powerW: reported(row.powerW),
    isElsewhere: !!row.elsewhere,
  }));
  const record = pileRecordOf(order);
  const measured = measure({
    ratedW: order.ratedW,
    start: { atMs: times.startMs, milliWh: order.startMilliWh },
    stop: times.endMs === undefined ? undefined : { atMs: times.endMs, milliWh: order.stopMilliWh },
    readings,
    hasLostStop: order.endedBy !== null && times.endMs === undefined,
    hasRebooted: stored.some(isBootMark),
    isTimedOnArrival: record.timedOnArrival,
  });

  const isOpen = order.endedBy === null;
  const lastReadingMs = measured.curve.at(-1)?.atMs ?? times.startMs;
  const endMs = times.endMs ?? lastReadingMs;
  const energyWh = order.settledWh ?? measured.energyWh;
  const curve =
    energyWh === measured.energyWh
      ? measured.curve
      : (scaledCurve(measured.curve, energyWh) ?? steadyCurve(times.startMs, endMs, energyWh));

  const faults = measured.faults.filter(
    (fault) =>
      !(fault === 'readingsDropped' && record.timedOnArrival) &&
      // The pile's own split and total do not depend on its readings.
      !(fault === 'aboveRating' && record.bandMilliWh),
  );
  const flags = [...flagsIn(order.notedFlags), ...faults];
  if (order.endedBy === 'pile' && lacksEvents(record, stored)) flags.push('eventsMissing');
  if (record.unreadable) flags.push('recordUnreadable');
  if (times.corrected || !stamps.every(isBelievable)) flags.push('clockWrong');
  if (order.endedBy === 'nextStart') flags.push('superseded');
  if (order.endedBy === 'operator') flags.push('endedByOperator');
  if (order.endedBy === 'operator' && hasGrownSinceDecision(order, stored)) flags.push('wentOnCharging');
  const shownWh = measured.figures.moreEnergyShown ? undefined : moreShownWh(order, record, times, measured.energyWh);
  if (shownWh) flags.push('moreEnergyShown');
  if (order.settledWh !== null) flags.push('settled');

  return {
    startMs: times.startMs,
    endMs: isOpen ? null : endMs,
    curve,
    energyWh,
    powerW: isOpen ? latestPowerW(readings, curve) : null,
    bandShares: record.bandMilliWh,
    estimated:
      !isOpen && energyWh > 0 && !record.bandMilliWh && !curve.some(({ atMs }) => atMs > times.startMs && atMs < endMs),
    flags,
    figures: shownWh
      ? { ...measured.figures, moreEnergyShown: { shownWh, energyWh: measured.energyWh } }
      : measured.figures,
  };
}

/** A finished order must not grow unseen, and energy that flowed must not be dropped: such an order goes to review. */
function hasGrownSinceDecision({ decidedAtMs, startMilliWh }: Order, readings: Reading[]): boolean {
  const isLater = ({ arrivedAtMs }: Reading): boolean => arrivedAtMs > (decidedAtMs ?? arrivedAtMs);
  const known = readings.reduce((most, row) => (isLater(row) ? most : Math.max(most, row.milliWh)), startMilliWh ?? 0);
  return readings.some((row) => isLater(row) && row.milliWh > known);
}

/** The energy by the other figures of the pile's record, or by the next charge's start if nothing else tells of any. */
function moreShownWh(order: Order, record: PileRecord, times: ChargeTimes, energyWh: number): number | undefined {
  const { shownMilliWh, nextStart } = record;
  if (shownMilliWh) {
    // A pile that has no start reading sends zero, and then its meters' difference is its whole life's energy.
    const limitW = order.startMilliWh ? generousRatingW(order.ratedW) : order.ratedW;
    const fits = shownMilliWh <= deliverableMilliWh(limitW, (times.endMs ?? times.startMs) - times.startMs);
    return fits ? wholeWh(shownMilliWh) : undefined;
  }
  if (!nextStart || order.endedBy !== 'nextStart' || order.startMilliWh === null || energyWh > 0) return undefined;
  const gained = nextStart.milliWh - order.startMilliWh;
  const mostMilliWh = deliverableMilliWh(generousRatingW(order.ratedW), nextStart.atMs - times.startMs);
  return gained >= KWH_IN_MILLI_WH && gained <= mostMilliWh ? wholeWh(gained) : undefined;
}

/** The pile's own figure when it is as fresh as its meter; otherwise what the last two readings imply. */
function latestPowerW(readings: MeterReading[], curve: Point[]): number | null {
  const latest = readings
    .filter(({ powerW }) => powerW !== null)
    .reduce<MeterReading | undefined>(
      (newest, reading) => (newest && newest.atMs > reading.atMs ? newest : reading),
      undefined,
    );
  if (latest && latest.atMs >= (curve.at(-1)?.atMs ?? 0)) return latest.powerW;
  return meanPowerW(curve.at(-2), curve.at(-1)) ?? null;
}

function billOf({ curve, bandShares }: Measurement, rates: Rates, zone: string): { bill: Bill; isAstray?: boolean } {
  return bandShares ? billByBands(rates, zone, curve, bandShares) : { bill: billFor(rates, zone, curve) };
}

/** Decides whether a measurement can be billed, and bills it. Nothing is billed as zero by default. */
export function verdictOn(
  measurement: Measurement,
  rates: Rates | undefined,
  zone: string,
): { status: OrderStatus; flags: OrderFlag[]; bill: Bill | undefined } {
  const isSettled = measurement.flags.includes('settled');
  const writtenOff = isSettled && measurement.energyWh === 0;
  if (writtenOff) return { status: 'finished', flags: measurement.flags, bill: { lines: [], amountFen: 0 } };

  const inDoubt = !isSettled && measurement.flags.some((flag) => DOUBTS.includes(flag));
  const { bill, isAstray } = (rates && !inDoubt ? billOf(measurement, rates, zone) : undefined) ?? {};
  const flags: OrderFlag[] = isAstray ? [...measurement.flags, 'bandsAstray'] : measurement.flags;
  const closedStatus = bill ? 'finished' : 'review';
  return {
    status: measurement.endMs === null ? 'charging' : closedStatus,
    flags: rates ? flags : [...flags, 'noTariff'],
    bill,
  };
}

/** The bill that an order's payer gets: the tariff's own, or for a guest that with the fee and its split. */
export function billToPayer(
  { shareMilliFen, platformBasisPoints, refundedAtMs, settledFen }: Row<'orders'>,
  bill: Bill | undefined,
): (Bill & Partial<GuestBill>) | undefined {
  if (!bill) return undefined;
  const isGuests = shareMilliFen !== null && platformBasisPoints !== null;
  const owed = isGuests ? guestBill(bill, { shareMilliFen, platformBasisPoints }) : bill;
  if (isGuests && refundedAtMs !== null) return refundedBill(owed);
  return settledFen === null ? owed : withAmount(owed, settledFen);
}
