import {
  commonHours,
  joinHours,
  pairSeasons,
  sameDates,
  samePrice,
  sameTerms,
  sameTiers,
} from '../../pricing/compare-rates';
import { BANDS, type Period, type Rates, type Season, type TierStep } from '../../pricing/tariff';
import type { Language, Text } from '../kernel/text';
import { BAND_NAMES } from './band-names';

const inBoth = (say: (language: Language) => string): Text => ({ zh: say('zh'), en: say('en') });
const SERVICE_FEE: Text = { zh: '服务费', en: 'service fee' };

function termsOf({ band, price, serviceFee }: Period, language: Language): string {
  const fee = samePrice(serviceFee, '0') ? '' : ` + ${SERVICE_FEE[language]} ${serviceFee}`;
  return `${BAND_NAMES[band][language]} ${price}${fee}`;
}

function dayChanges(before: Period[], after: Period[]): Text[] {
  const stretches = joinHours(
    commonHours(before, after),
    ({ periods: a }, { periods: b }) => sameTerms(a[0], b[0]) && sameTerms(a[1], b[1]),
  );
  const lines = stretches.flatMap(({ from, to, periods: [was, is] }): Text[] => {
    if (was.band !== is.band)
      return [inBoth((language) => `${from}-${to} ${termsOf(was, language)} → ${termsOf(is, language)}`)];
    // The hours are named only where the band does not change alike in all of its own.
    const isWholeBand = stretches.every(
      ({ periods: [a, b] }) => a.band !== is.band || b.band !== is.band || (sameTerms(a, was) && sameTerms(b, is)),
    );
    const subject = (language: Language): string =>
      BAND_NAMES[is.band][language] + (isWholeBand ? '' : ` ${from}-${to}`);
    const price = inBoth((language) => `${subject(language)} ${was.price} → ${is.price}`);
    const fee = inBoth(
      (language) => `${subject(language)} ${SERVICE_FEE[language]} ${was.serviceFee ?? 0} → ${is.serviceFee ?? 0}`,
    );
    return [
      ...(samePrice(was.price, is.price) ? [] : [price]),
      ...(samePrice(was.serviceFee, is.serviceFee) ? [] : [fee]),
    ];
  });
  return [...new Map(lines.map((line) => [line.en, line])).values()];
}

const titleOf = ({ name, from, to }: Season): string => `${name} (${from} – ${to})`;

function seasonChanges(was: Season, is: Season | undefined): Text[] {
  if (!is) return [{ zh: `删除季节 ${titleOf(was)}`, en: `Removes the season ${titleOf(was)}` }];
  const moved = was.name === is.name && sameDates(was, is) ? [] : [inBoth(() => `${titleOf(was)} → ${titleOf(is)}`)];
  const prices = dayChanges(was.periods, is.periods);
  return [...moved, ...prices.map(({ zh, en }) => ({ zh: `${is.name}：${zh}`, en: `${is.name}: ${en}` }))];
}

function addedSeason(season: Season): Text {
  const prices = (language: Language): string =>
    [...new Set(season.periods.map((period) => termsOf(period, language)))].join(', ');
  return {
    zh: `新增季节 ${titleOf(season)}：${prices('zh')}`,
    en: `Adds the season ${titleOf(season)}: ${prices('en')}`,
  };
}

function stepsInWords(steps: TierStep[], language: Language): string {
  const said = steps.map(({ aboveKwh, extra, extraByBand = {} }) => {
    const own = BANDS.flatMap((band) =>
      extraByBand[band] ? `${BAND_NAMES[band][language]} +${extraByBand[band]}` : [],
    );
    return `> ${aboveKwh} kWh +${extra}${own.length ? ` (${own.join(', ')})` : ''}`;
  });
  return said.join(', ');
}

export function describeTiers(tiers: Rates['tiers']): Text {
  if (!tiers) return { zh: '无', en: 'none' };
  const cycle = tiers.cycle === 'year' ? { zh: '每年', en: 'yearly' } : { zh: '每月', en: 'monthly' };
  return inBoth((language) => {
    const seasons = (tiers.seasons ?? []).map(({ months, steps }) => {
      const when = { zh: `${months.join('、')} 月`, en: `in months ${months.join(', ')}` };
      return `${when[language]} ${stepsInWords(steps, language)}`;
    });
    return [`${cycle[language]} ${stepsInWords(tiers.steps, language)}`, ...seasons].join('; ');
  });
}

function tierChanges(before: Rates['tiers'], after: Rates['tiers']): Text[] {
  if (sameTiers(before, after)) return [];
  const [was, is] = [describeTiers(before), describeTiers(after)];
  return [{ zh: `阶梯：${was.zh} → ${is.zh}`, en: `Tiers: ${was.en} → ${is.en}` }];
}

/** What differs between two sets of prices, a line for each thing: "Valley 0.43 → 0.40". */
export function describeChanges(before: Rates, after: Rates): Text[] {
  const pairs = pairSeasons(before.seasons, after.seasons);
  const ordinary = dayChanges(before.periods, after.periods);
  return [
    ...(after.seasons.length
      ? ordinary.map(({ zh, en }) => ({ zh: `平时：${zh}`, en: `Ordinary days: ${en}` }))
      : ordinary),
    ...before.seasons.flatMap((season) => seasonChanges(season, pairs.get(season))),
    ...after.seasons.filter((season) => ![...pairs.values()].includes(season)).map(addedSeason),
    ...tierChanges(before.tiers, after.tiers),
  ];
}
