import { addMonths } from '../../../../calendar/months';
import { MAX_PRICE_ROWS, ORDINARY_DAYS, PRICE_FIELDS } from '../../../../contract/imports/prices';
import { listTariffs, type Tariff } from '../../../../contract/tariffs/tariffs';
import { samePrice } from '../../../../pricing/compare-rates';
import { BANDS, type Period } from '../../../../pricing/tariff';
import { call } from '../../../kit/api/client';
import { download } from '../../../kit/download';
import { day } from '../../../kit/format';
import { type Sheet, type SheetKind, sheetFile } from '../../../kit/list/sheet';
import { say } from '../../../kit/text';
import { useText } from './text';

/** Blank unless there is exactly one, so that importing the cell changes nothing. */
function onePrice([first, ...others]: string[]): number | null {
  return first !== undefined && others.every((other) => samePrice(other, first)) ? Number(first) : null;
}

function rowsOf({ name, periods, seasons }: Tariff, firstDay: string): Sheet['rows'] {
  const row = (season: string | null, hours: Period[]): Sheet['rows'][number] => [
    name,
    firstDay,
    season,
    ...BANDS.map((band) => onePrice(hours.filter((period) => period.band === band).map(({ price }) => price))),
    onePrice(hours.map(({ serviceFee = '0' }) => serviceFee)) || null,
  ];
  const names = [...new Set(seasons.map((season) => season.name))];
  const periodsOf = (each: string): Period[] =>
    seasons.flatMap((season) => (season.name === each ? season.periods : []));
  return [row(seasons.length ? say(ORDINARY_DAYS) : null, periods), ...names.map((each) => row(each, periodsOf(each)))];
}

/** Filled in with the prices that are in force on the first of next month, so that as it is, it changes nothing. */
export async function savePriceTemplate(format: SheetKind): Promise<void> {
  const month = addMonths(day(Date.now()).slice(0, 'YYYY-MM'.length), 1);
  const firstDay = `${month}-01`;
  const { list } = await call(listTariffs, { sortBy: 'name', pricesOn: firstDay, pageSize: MAX_PRICE_ROWS });
  const columns = Object.values(PRICE_FIELDS).map(({ title }) => ({ title: say(title) }));
  const file = await sheetFile({ columns, rows: list.flatMap((tariff) => rowsOf(tariff, firstDay)) }, format);
  download(file, `${useText.now('templateName', { month })}.${format}`);
}
