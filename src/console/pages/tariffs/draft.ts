import { Periods } from '../../../contract/tariffs/rates';
import { EditedRates } from '../../../contract/tariffs/tariffs';
import type { Period, Rates } from '../../../pricing/tariff';
import type { Values } from '../../kit/form/values';

const Hours = Periods.element.pick({ band: true, from: true, to: true });

/** The rows whose times can be read so far, so that the strip can follow the typing. */
export function readablePeriods(rows: Partial<Period>[] = []): Period[] {
  return rows.flatMap((row) => {
    const hours = Hours.safeParse(row).data;
    return hours ? [{ ...hours, price: row.price ?? '' }] : [];
  });
}

function withoutBlankFees(periods: Period[] = []): Period[] {
  return periods.map((period) => ({ ...period, serviceFee: period.serviceFee?.trim() || undefined }));
}

/** The editor's prices as the endpoints take them. They are not checked here. */
export function ratesOf(values: Values): Rates {
  const { periods, seasons = [], tiers } = values as Partial<Rates>;
  return {
    periods: withoutBlankFees(periods),
    seasons: seasons.map((season) => ({ ...season, periods: withoutBlankFees(season.periods) })),
    tiers: tiers ?? undefined,
  };
}

/** Only the prices of a tariff or a version. */
export function pricesIn({ periods, seasons, tiers }: Rates): Rates {
  return { periods, seasons, tiers };
}

/** The editor's prices, once they are complete and valid. */
export function checkedRates(values: Values): Rates | undefined {
  const rates = EditedRates.safeParse(ratesOf(values)).data;
  return rates && { periods: rates.periods, seasons: rates.seasons ?? [], tiers: rates.tiers ?? undefined };
}

/** The form's fields for prices that are edited from `basedOn`. */
export function priceFields(rates: Rates, basedOn = rates): Values {
  return { ...pricesIn(rates), tiers: rates.tiers ?? null, basedOn: pricesIn(basedOn) };
}
