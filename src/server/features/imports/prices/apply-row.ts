import { ORDINARY_DAYS } from '../../../../contract/imports/prices';
import { samePrice } from '../../../../pricing/compare-rates';
import { BANDS, type Period, periodsOn, type Rates } from '../../../../pricing/tariff';
import { fieldRefusal } from '../../../kernel/refusal';
import type { PriceRow } from '../reading/prices';
import type { CellRemark } from '../reading/row';
import { squeeze } from '../sheets/grid';

const ORDINARY_NAMES = [ORDINARY_DAYS.zh, ORDINARY_DAYS.en, 'ordinary', '其他月份', '其余月份'].map(squeeze);

/** The periods that a row is about: those of the seasons that it names, or else those in force on its day. */
export function daysOfRow(rates: Rates, { season, effectiveOn }: PriceRow): Period[][] {
  if (season === undefined) return [periodsOn(rates, effectiveOn)];
  const named = rates.seasons.filter(({ name }) => squeeze(name) === squeeze(season));
  if (named.length) return named.map(({ periods }) => periods);
  if (ORDINARY_NAMES.includes(squeeze(season))) return [rates.periods];
  const names = rates.seasons.map(({ name }) => name);
  throw fieldRefusal('season', 'unknownRecord', {
    zh: `此方案没有这个季节，可填：${[ORDINARY_DAYS.zh, ...names].join('、')}`,
    en: `This tariff has no such season. It has: ${[ORDINARY_DAYS.en, ...names].join(', ')}`,
  });
}

/** A sheet gives one price for each band, and no hours. */
function checkBands(periods: Period[], { prices }: PriceRow): void {
  for (const band of BANDS.filter((each) => prices[each] !== undefined)) {
    const [first, ...others] = periods.filter((period) => period.band === band);
    if (!first) {
      throw fieldRefusal(band, 'bandNotInTariff', {
        zh: '此方案没有这一档的时段：请留空，或先在电价方案里添加时段',
        en: "This tariff has no hours in this band: leave it blank, or add them in the tariff's editor first",
      });
    }
    if (others.every(({ price }) => samePrice(price, first.price))) continue;
    throw fieldRefusal(band, 'bandHasSeveralPrices', {
      zh: '此方案的这一档有多个价格：请留空，并在电价方案里修改',
      en: "This tariff has several prices in this band: leave it blank, and change them in the tariff's editor",
    });
  }
}

/** The rates with a row's prices. What the row leaves blank stays as it is. */
export function applyRow(rates: Rates, line: PriceRow): Rates {
  const days = daysOfRow(rates, line);
  for (const periods of days) checkBands(periods, line);
  const priced = (periods: Period[]): Period[] =>
    days.includes(periods)
      ? periods.map((period) => ({
          ...period,
          price: line.prices[period.band] ?? period.price,
          serviceFee: line.serviceFee ?? period.serviceFee,
        }))
      : periods;
  return {
    ...rates,
    periods: priced(rates.periods),
    seasons: rates.seasons.map((season) => ({ ...season, periods: priced(season.periods) })),
  };
}

/** Warns of a price that more than doubles or halves, as one in fen or with a slipped point does. */
export function jumpsIn(rates: Rates, line: PriceRow): CellRemark[] {
  const periods = daysOfRow(rates, line).flat();
  return BANDS.flatMap((band) => {
    const [was, is] = [Number(periods.find((period) => period.band === band)?.price), Number(line.prices[band])];
    if (!(is > 2 * was || is < was / 2)) return [];
    return {
      field: band,
      text: { zh: `与原价 ${was} 元相差很大，请核对`, en: `Is far from the present ${was} yuan: check it` },
    };
  });
}
