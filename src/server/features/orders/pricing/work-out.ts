import { dayOf } from '../../../../calendar/business-time';
import type { Bill, Line } from '../../../../pricing/bill';
import { billOfParts, feesOf } from '../../../../pricing/bill';
import { energyWhByHour } from '../../../../pricing/hours';
import type { Rates, Tiers } from '../../../../pricing/tariff';
import { cycleOf, withSurcharge } from '../../../../pricing/tiers';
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
  /** Set while the bill lacks its tiers' surcharge, which depends on other orders: see `withUsage`. */
  tiered?: { tiers: Tiers; day: string; byBands: Bill } | undefined;
}

/** The part of an order that follows from its tariff's bill. `whByHour` is given for one that counts in the totals. */
function billed(order: Order, byTariff: Bill | undefined, whByHour: number[] | undefined): WorkedOut {
  const bill = billToPayer(order, byTariff);
  const lines = bill?.lines ?? [];
  const { serviceFen, surchargeFen } = feesOf(lines);
  const figures = {
    amountFen: bill?.amountFen ?? null,
    ownerFen: bill?.ownerFen ?? null,
    platformFen: bill?.platformFen ?? null,
    serviceFen,
    surchargeFen,
    tierCycle: null,
    tierUsedWh: null,
    rolledUp: bill && whByHour ? contributionOf(bill, whByHour) : null,
  };
  return { figures, lines };
}

/** Completes a bill under tiers, given how much of their cycle the pile had used before this order. */
export function withUsage(order: Order, workedOut: WorkedOut, usedWh: number): WorkedOut {
  if (!workedOut.tiered) return workedOut;
  const { tiers, day, byBands } = workedOut.tiered;
  const { rolledUp } = workedOut.figures;
  const whByHour = rolledUp ? hoursIn(rolledUp) : undefined;
  const { figures, lines } = billed(order, withSurcharge(byBands, tiers, day, usedWh), whByHour);
  return { figures: { ...workedOut.figures, ...figures, tierCycle: cycleOf(tiers, day), tierUsedWh: usedWh }, lines };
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
  const { pluggedInSavingFen, shiftedSavingFen, scheduleSavingFen } = savingsOf({
    measurement,
    amountFen: byTariff?.amountFen ?? null,
    rates,
    zone,
  });
  const day = dayOf(measurement.startMs, zone);
  const whByHour = status === 'finished' ? energyWhByHour(measurement.curve, zone) : undefined;
  const { figures: amounts, lines } = billed(order, byTariff, whByHour);
  const figures = {
    status,
    startedAtMs: measurement.startMs,
    day,
    endedAtMs: measurement.endMs,
    energyWh: measurement.energyWh,
    powerW: measurement.powerW,
    tariffVersionId: version?.id ?? null,
    flags: JSON.stringify(flags),
    flagFigures: Object.keys(measurement.figures).length ? JSON.stringify(measurement.figures) : null,
    estimated: bit(measurement.estimated),
    pluggedInSavingFen,
    shiftedSavingFen,
    scheduleSavingFen,
    ...amounts,
  };
  return { figures, lines, tiered: byTariff && rates?.tiers && { tiers: rates.tiers, day, byBands: byTariff } };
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
  const bandLines = storedLines.filter(({ tier }) => !tier);
  const byBands =
    curve && rates
      ? billOfPruned(curve, bandLines, before, rates, zone)
      : billOfParts(
          bandLines.map((line) => ({ ...line, serviceMilliFen: line.serviceMilliFen - (stored.shareMilliFen ?? 0) })),
        );
  const whByHour = curve ? energyWhByHour(curve, zone) : hoursIn(stored.rolledUp);
  const { figures: amounts, lines } = billed(order, byBands, whByHour);
  const metered = flagsIn(stored.flags).filter((flag) => !flagsIn(stored.notedFlags).includes(flag));
  const figures = { energyWh, flags: JSON.stringify([...flagsIn(order.notedFlags), ...metered]), ...amounts };
  return { figures, lines, tiered: rates?.tiers && { tiers: rates.tiers, day: stored.day, byBands } };
}
