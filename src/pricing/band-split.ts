import { addDays, dayOf, instantAt } from '../calendar/business-time';
import { type BandPrice, type Bill, billOfParts, type Span, spansBetween } from './bill';
import type { Point } from './chain';
import { energyWhAt } from './curve';
import { bandsOnPile } from './four-bands';
import { apportion } from './money';
import { BANDS, type Band, type Rates } from './tariff';

/** A charge's energy as its pile sorted it into bands. Only the proportions count. */
export type BandSplit = Partial<Record<Band, number>>;

/** Spreads energy over stretches of time as the readings did, or evenly if they show none there. */
function spread(energyWh: number, pieces: Span[], curve: Point[]): (BandPrice & { energyWh: number })[] {
  const read = pieces.map(({ fromMs, toMs }) => energyWhAt(curve, toMs) - energyWhAt(curve, fromMs));
  const parts = apportion(energyWh, read.some(Boolean) ? read : pieces.map(({ fromMs, toMs }) => toMs - fromMs));
  return pieces.map((piece, index) => ({ ...piece, energyWh: parts[index] ?? 0 }));
}

function overlaps(spans: Span[], times: Span[]): Span[] {
  return times.flatMap((time) =>
    spans
      .filter(({ fromMs, toMs }) => fromMs < time.toMs && toMs > time.fromMs)
      .map((span) => ({ ...span, fromMs: Math.max(span.fromMs, time.fromMs), toMs: Math.min(span.toMs, time.toMs) })),
  );
}

/**
 * Prices a charge at our rates, from its pile's energy per band. Where one of the pile's bands covers several of
 * our prices, the readings divide it. `isAstray` says that the pile named a band which the charge did not run in.
 */
export function billByBands(
  rates: Rates,
  zone: string,
  curve: Point[],
  split: BandSplit,
): { bill: Bill; isAstray: boolean } {
  const [fromMs, toMs] = [curve[0]?.atMs ?? 0, curve.at(-1)?.atMs ?? 0];
  const spans = spansBetween(rates, zone, fromMs, toMs);
  // A pile that reports deep-valley energy is not using the four-band table, so take its bands to be ours.
  const onPile = split.deepValley ? spans : spansBetween(bandsOnPile(rates), zone, fromMs, toMs);
  const day = dayOf(fromMs, zone);
  const wholeDay = spansBetween(rates, zone, instantAt(day, 0, zone), instantAt(addDays(day, 1), 0, zone));

  const totals = apportion(
    energyWhAt(curve, toMs),
    BANDS.map((band) => split[band] ?? 0),
  );
  let isAstray = false;
  const parts = BANDS.flatMap((band, index) => {
    const energyWh = totals[index];
    if (!energyWh) return [];
    const pieces = overlaps(
      spans,
      onPile.filter((span) => span.band === band),
    );
    if (pieces.length) return spread(energyWh, pieces, curve);
    isAstray = true;
    const price = wholeDay.find((span) => span.band === band);
    return price ? [{ ...price, energyWh }] : spread(energyWh, spans, curve);
  });
  return { bill: billOfParts(parts), isAstray };
}
