import { dayOf } from '../../../../calendar/business-time';
import type { Bill, Line } from '../../../../pricing/bill';
import { billOfParts } from '../../../../pricing/bill';
import { energyWhByHour } from '../../../../pricing/hours';
import type { GuestBill } from '../../../../pricing/sharing';
import type { Rates } from '../../../../pricing/tariff';
import { bit } from '../../../platform/db/columns';
import type { Row } from '../../../platform/db/database';
import type { TariffAssignment } from '../../piles/history';
import { tariffAt } from '../../piles/history';
import { versionAt } from '../../tariffs/versions';
import type { Reading } from '../readings';
import { contributionOf, hoursIn } from './contribution';
import { billToPayer, flagsIn, measurementOf, verdictOn } from './figures';
import { billOfPruned, curveOfPruned } from './pruned-bill';
import { savingsOf } from './savings';

type Order = Row<'orders'>;

/** What a pile's orders can be priced by. */
export interface Prices {
  assignments: TariffAssignment[];
  /** Of every tariff in question, in time order. */
  versions: (Pick<Row<'tariffVersions'>, 'id' | 'tariffId' | 'fromMs'> & { rates: Rates })[];
}

/** All that follows from an order's facts. */
export interface WorkedOut {
  figures: Partial<Order>;
  lines: Line[];
}

/** An order keeps the version in force at its start, or the one that staff gave it. */
function versionFor(
  { assignments, versions }: Prices,
  order: Order,
  startMs: number,
): Prices['versions'][number] | undefined {
  if (order.tariffVersionId !== null && (order.startedAtMs === startMs || order.notedFlags.includes('corrected')))
    return versions.find(({ id }) => id === order.tariffVersionId);
  const tariffId = tariffAt(assignments, startMs);
  return versionAt(
    versions.filter((version) => version.tariffId === tariffId),
    startMs,
  );
}

/** Works out an order's status, energy, amount and lines from all its facts and readings. It is pure. */
export function workOut(order: Order, readings: Reading[], prices: Prices, zone: string): WorkedOut {
  const measurement = measurementOf(order, readings);
  const version = versionFor(prices, order, measurement.startMs);
  const rates = version?.rates;
  const { status, flags, bill: byTariff } = verdictOn(measurement, rates, zone);
  const bill = billToPayer(order, byTariff);
  const { pluggedInSavingFen, shiftedSavingFen } = savingsOf({
    measurement,
    amountFen: byTariff?.amountFen ?? null,
    rates,
    zone,
  });
  const figures = {
    status,
    startedAtMs: measurement.startMs,
    day: dayOf(measurement.startMs, zone),
    endedAtMs: measurement.endMs,
    energyWh: measurement.energyWh,
    powerW: measurement.powerW,
    tariffVersionId: version?.id ?? null,
    flags: JSON.stringify(flags),
    estimated: bit(measurement.estimated),
    amountFen: bill?.amountFen ?? null,
    ownerFen: bill?.ownerFen ?? null,
    platformFen: bill?.platformFen ?? null,
    pluggedInSavingFen,
    shiftedSavingFen,
    rolledUp: status === 'finished' && bill ? contributionOf(bill, energyWhByHour(measurement.curve, zone)) : null,
  };
  return { figures, lines: bill?.lines ?? [] };
}

/** With its readings pruned, an order keeps its energy in each band, unless staff correct its energy or its tariff. */
export function carryOver(
  stored: Order,
  storedLines: Line[],
  order: Order,
  { versions }: Prices,
  zone: string,
): WorkedOut {
  const [before, rates] = [stored, order].map(
    ({ tariffVersionId }) => versions.find(({ id }) => id === tariffVersionId)?.rates,
  );
  const energyWh = order.settledWh ?? stored.energyWh;
  const isCorrected = energyWh !== stored.energyWh || order.tariffVersionId !== stored.tariffVersionId;
  const curve = isCorrected ? curveOfPruned(stored, energyWh, zone) : undefined;
  const byTariff =
    curve && rates
      ? billOfPruned(curve, storedLines, before, rates, zone)
      : billOfParts(
          storedLines.map((line) => ({ ...line, serviceMilliFen: line.serviceMilliFen - (stored.shareMilliFen ?? 0) })),
        );
  const bill: Bill & Partial<GuestBill> = billToPayer(order, byTariff) ?? byTariff;
  const metered = flagsIn(stored.flags).filter((flag) => !flagsIn(stored.notedFlags).includes(flag));
  const figures = {
    energyWh,
    flags: JSON.stringify([...flagsIn(order.notedFlags), ...metered]),
    amountFen: bill.amountFen,
    ownerFen: bill.ownerFen ?? null,
    platformFen: bill.platformFen ?? null,
    rolledUp: contributionOf(bill, curve ? energyWhByHour(curve, zone) : hoursIn(stored.rolledUp)),
  };
  return { figures, lines: bill.lines };
}
