import { sameRates } from './compare-rates';
import { mergeRates } from './merge-rates';
import type { Rates } from './tariff';

export interface DatedRates {
  fromMs: number;
  rates: Rates;
}

/** A tariff's versions, oldest first, with one for each instant. It is never empty. */
export type Timeline = DatedRates[];

/** The first version also covers all earlier time. */
export function ratesAt(timeline: Timeline, atMs: number): Rates {
  return (timeline.findLast(({ fromMs }) => fromMs <= atMs) ?? (timeline[0] as DatedRates)).rates;
}

/**
 * The versions after `fromMs`, once `rates` are in force then. Each stores all its prices but stands only for what it
 * changes, so it keeps that and inherits the rest.
 */
function carriedForward(timeline: Timeline, fromMs: number, rates: Rates): Timeline {
  let [was, is] = [ratesAt(timeline, fromMs), rates];
  return timeline
    .filter((version) => version.fromMs > fromMs)
    .map((version) => {
      [was, is] = [version.rates, mergeRates(was, version.rates, is)];
      return { fromMs: version.fromMs, rates: is };
    });
}

/** The timeline with these rates from an instant. They replace a version that begins at that very instant. */
export function withRates(timeline: Timeline, fromMs: number, rates: Rates): Timeline {
  if (sameRates(ratesAt(timeline, fromMs), rates)) return timeline;
  const earlier = timeline.filter((version) => version.fromMs < fromMs);
  return [...earlier, { fromMs, rates }, ...carriedForward(timeline, fromMs, rates)];
}

/** The timeline after an edit that turned `basedOn` into `edited`. What the edit left alone stays as it is then. */
export function withEdit(timeline: Timeline, fromMs: number, basedOn: Rates, edited: Rates): Timeline {
  return withRates(timeline, fromMs, mergeRates(basedOn, edited, ratesAt(timeline, fromMs)));
}

/** The timeline without the version that begins at an instant, and without what later ones inherited from it. */
export function withoutVersion(timeline: Timeline, fromMs: number): Timeline {
  const earlier = timeline.filter((version) => version.fromMs < fromMs);
  return [...earlier, ...carriedForward(timeline, fromMs, ratesAt(earlier, fromMs))];
}
