import type { BandSpan, BillLine } from '../../../contract/tariffs/rates';
import type { Tariff, TariffVersion } from '../../../contract/tariffs/tariffs';
import type { BandPrice, Line, Span } from '../../../pricing/bill';
import { milliFenToPrice } from '../../../pricing/money';
import { isoOf } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { inForceAt, ratesOf } from '../piles/dated';

export function showTariff(row: Row<'tariffs'> & { pileCount: number }, versions: Row<'tariffVersions'>[]): Tariff {
  const rates = ratesOf(found(inForceAt(versions, Date.now())));
  return { ...row, ...rates, isDefault: !!row.isDefault, createdAt: isoOf(row.createdAtMs) };
}

export function showVersions(versions: Row<'tariffVersions'>[]): TariffVersion[] {
  const current = versions.indexOf(found(inForceAt(versions, Date.now())));
  const stateOf = (index: number): TariffVersion['state'] => {
    if (index === current) return 'current';
    return index < current ? 'past' : 'scheduled';
  };
  return versions
    .map((version, index) => ({
      ...version,
      ...ratesOf(version),
      number: index + 1,
      effectiveFrom: isoOf(version.fromMs),
      state: stateOf(index),
    }))
    .reverse();
}

function showPrice({
  band,
  priceMilliFen,
  serviceMilliFen,
}: BandPrice): Pick<BillLine, 'band' | 'price' | 'serviceFee'> {
  return { band, price: milliFenToPrice(priceMilliFen), serviceFee: milliFenToPrice(serviceMilliFen) };
}

export function showLine(line: Line): BillLine {
  return { ...line, ...showPrice(line), amountFen: line.electricityFen + line.serviceFen };
}

export function showSpan(span: Span): BandSpan {
  return { ...showPrice(span), from: isoOf(span.fromMs), to: isoOf(span.toMs) };
}
