import { instantAt, MINUTE_MS } from '../../../calendar/business-time';
import { minuteOf } from '../../../calendar/time-of-day';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { BandSpan, BillLine } from '../../../contract/tariffs/rates';
import type * as api from '../../../contract/tariffs/tariffs';
import type { BandPrice, Line, Span } from '../../../pricing/bill';
import { billFor, spansBetween } from '../../../pricing/bill';
import { steadyCurve } from '../../../pricing/curve';
import { divideHalfUp, milliFenToPrice } from '../../../pricing/money';
import { withSurcharge } from '../../../pricing/tiers';
import { isoOf } from '../../kernel/lists';
import type { View } from '../../kernel/view';

function showPrice({
  band,
  priceMilliFen,
  serviceMilliFen,
}: BandPrice): Pick<BillLine, 'band' | 'price' | 'serviceFee'> {
  return { band, price: milliFenToPrice(priceMilliFen), serviceFee: milliFenToPrice(serviceMilliFen) };
}

export function showLine(line: Line): BillLine {
  const { tier = null, tierWh = null } = line;
  return { ...line, ...showPrice(line), tier, tierWh, amountFen: line.electricityFen + line.serviceFen };
}

export function showSpan(span: Span): BandSpan {
  return { ...showPrice(span), from: isoOf(span.fromMs), to: isoOf(span.toMs) };
}

/** What a charge at steady power would cost at rates that need not be saved. */
export function tryTariff({ zone }: View, input: Given<typeof api.tryTariff>): OutputOf<typeof api.tryTariff> {
  const { periods, seasons = [], tiers, usedKwh = 0, day, start, minutes, powerKw } = input;
  const rates = { periods, seasons };
  const fromMs = instantAt(day, minuteOf(start), zone);
  const toMs = fromMs + minutes * MINUTE_MS;
  const energyWh = divideHalfUp(BigInt(Math.round(powerKw * 1000) * minutes), 60n);
  const byBands = billFor(rates, zone, steadyCurve(fromMs, toMs, energyWh));
  const { lines, amountFen } = tiers ? withSurcharge(byBands, tiers, day, Math.round(usedKwh * 1000)) : byBands;
  const spans = spansBetween(rates, zone, fromMs, toMs);
  return { energyWh, amountFen, lines: lines.map(showLine), spans: spans.map(showSpan) };
}
