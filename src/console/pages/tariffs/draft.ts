import { Periods } from '../../../contract/tariffs/rates';
import type { Period, Rates, Season } from '../../../pricing/tariff';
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
  const { periods, seasons = [] } = values as { periods?: Period[]; seasons?: Season[] };
  return {
    periods: withoutBlankFees(periods),
    seasons: seasons.map((season) => ({ ...season, periods: withoutBlankFees(season.periods) })),
  };
}
