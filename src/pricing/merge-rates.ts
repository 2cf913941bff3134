import {
  commonHours,
  joinHours,
  pairSeasons,
  sameDates,
  sameDay,
  samePrice,
  sameRates,
  sameSeason,
  sameTerms,
  sameTiers,
} from './compare-rates';
import { type Band, type Period, type Rates, type Season, seasonsOverlap, type TierStep } from './tariff';

// Every merge here takes two edits of one `base` and keeps the changes of both.
// Where both changed the same thing, that of `winner` stands.

type PricePart = 'price' | 'serviceFee';

/** What a day asks for a band: in `period` if that is of the band, or else wherever it has one price for it. */
function askedFor(day: Period[], period: Period, band: Band, part: PricePart): string | undefined {
  const [first, ...others] = period.band === band ? [period] : day.filter((each) => each.band === band);
  return first && others.every((other) => samePrice(other[part], first[part])) ? (first[part] ?? '0') : undefined;
}

/** Hours and prices merge apart, so hours that one edit moves into a band get the other's new price for that band. */
function mergeDay(base: Period[], winner: Period[], other: Period[]): Period[] {
  if (sameDay(base, other)) return winner;
  if (sameDay(base, winner)) return other;
  const stretches = commonHours(base, winner, other).map(({ from, to, periods: [inBase, inWinner, inOther] }) => {
    const { band } = inWinner.band === inBase.band ? inOther : inWinner;
    function merged(part: PricePart): string {
      const was = askedFor(base, inBase, band, part);
      const [winning, losing] = [askedFor(winner, inWinner, band, part), askedFor(other, inOther, band, part)];
      const isKept = was !== undefined && samePrice(winning, was);
      return (isKept ? losing : winning) ?? winning ?? losing ?? '0';
    }
    const serviceFee = merged('serviceFee');
    return { band, from, to, price: merged('price'), ...(!samePrice(serviceFee, '0') && { serviceFee }) };
  });
  const joined = joinHours(stretches, sameTerms);
  // The rows of an editor stay in their places.
  const first = Math.max(
    0,
    joined.findIndex(({ from }) => from === winner[0]?.from),
  );
  return [...joined.slice(first), ...joined.slice(0, first)];
}

function mergeSeason(base: Season, winner: Season | undefined, other: Season | undefined): Season | undefined {
  if (!winner) return undefined;
  if (!other) return sameSeason(base, winner) ? undefined : winner;
  const { from, to } = sameDates(base, winner) ? other : winner;
  const { name } = base.name === winner.name ? other : winner;
  return { name, from, to, periods: mergeDay(base.periods, winner.periods, other.periods) };
}

function mergeSeasons(base: Season[], winner: Season[], other: Season[]): Season[] {
  const [inWinner, inOther] = [pairSeasons(base, winner), pairSeasons(base, other)];
  const addedTo = (seasons: Season[], pairs: Map<Season, Season>): Season[] =>
    seasons.filter((season) => ![...pairs.values()].includes(season));

  const kept = base.flatMap((season) => mergeSeason(season, inWinner.get(season), inOther.get(season)) ?? []);
  const certain = [...kept, ...addedTo(winner, inWinner)];
  const fitting = addedTo(other, inOther).filter((season) => !certain.some((each) => seasonsOverlap(each, season)));
  const all = [...certain, ...fitting];
  const overlap = all.some((season, index) => all.slice(0, index).some((each) => seasonsOverlap(each, season)));
  if (!overlap) return all;
  // The two edits' dates cannot both hold, so the winner's do. The prices still merge.
  return winner.map((season) => {
    const was = base.find((each) => inWinner.get(each) === season);
    const losing = was && inOther.get(was);
    return losing ? { ...season, periods: mergeDay(was.periods, season.periods, losing.periods) } : season;
  });
}

function mergeValue<Value>(base: Value, winner: Value, other: Value): Value {
  return JSON.stringify(base) === JSON.stringify(winner) ? other : winner;
}

/** Steps merge one by one while neither edit adds or removes any. */
function mergeSteps(base: TierStep[], winner: TierStep[], other: TierStep[]): TierStep[] {
  if (winner.length !== base.length || other.length !== base.length) return mergeValue(base, winner, other);
  const steps = winner.map((step, index) => {
    const [was = step, losing = step] = [base[index], other[index]];
    return {
      aboveKwh: mergeValue(was.aboveKwh, step.aboveKwh, losing.aboveKwh),
      extra: samePrice(was.extra, step.extra) ? losing.extra : step.extra,
      extraByBand: mergeValue(was.extraByBand, step.extraByBand, losing.extraByBand),
    };
  });
  return steps.every(({ aboveKwh }, index) => aboveKwh > (steps[index - 1]?.aboveKwh ?? 0)) ? steps : winner;
}

function mergeTiers(base: Rates['tiers'], winner: Rates['tiers'], other: Rates['tiers']): Rates['tiers'] {
  if (sameTiers(base, winner)) return other;
  // Thresholds for a month mean nothing for a year.
  if (!base || winner?.cycle !== base.cycle || other?.cycle !== base.cycle) return winner;
  return {
    cycle: base.cycle,
    steps: mergeSteps(base.steps, winner.steps, other.steps),
    seasons: mergeValue(base.seasons ?? [], winner.seasons ?? [], other.seasons ?? []),
  };
}

export function mergeRates(base: Rates, winner: Rates, other: Rates): Rates {
  if (sameRates(base, other)) return winner;
  if (sameRates(base, winner)) return other;
  const tiers = mergeTiers(base.tiers, winner.tiers, other.tiers);
  return {
    periods: mergeDay(base.periods, winner.periods, other.periods),
    seasons: mergeSeasons(base.seasons, winner.seasons, other.seasons),
    ...(tiers && { tiers }),
  };
}
