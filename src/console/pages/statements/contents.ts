import type { Language } from '../../../contract/kernel/text';
import type { BandTotal, Statement, StatementLine } from '../../../contract/statements/statements';
import { BAND_NAMES } from '../../../contract/tariffs/band-names';
import { BANDS } from '../../../pricing/tariff';
import { count, dateMinute, kwh, type Quantity, yuan } from '../../kit/format';
import { useSession } from '../../kit/session';
import { partsOf } from './split';
import type { useText } from './text';

type Say = ReturnType<typeof useText>;

/** Text, or a stored number that its column's unit writes out. */
export type Value = string | number | null;

export interface Section {
  title: string;
  columns: { title: string; unit?: Quantity; isProse?: boolean }[];
  rows: Value[][];
  /** The sums of the columns that have a unit. */
  foot: Value[];
}

/** A statement as words and tables. The page, the print and the spreadsheet are all made from this. */
export interface Contents {
  heading: string;
  facts: [label: string, value: string][];
  figures: { label: string; value: number; unit: Quantity; isPart?: boolean }[];
  sections: Section[];
  notes: string[];
}

function section(t: Say, title: string, columns: Section['columns'], rows: Value[][]): Section[] {
  const sums = columns.map(({ unit }, at) => (unit ? rows.reduce((sum, row) => sum + Number(row[at] ?? 0), 0) : null));
  return rows.length ? [{ title, columns, rows, foot: [t('sum'), ...sums.slice(1)] }] : [];
}

function sectionsOf(statement: Statement, t: Say, language: Language): Section[] {
  const bandName = (band: BandTotal['band']): string => (band ? BAND_NAMES[band][language] : t('noBand'));
  const energy = { title: t('energy'), unit: kwh };
  const amount = { title: t('amount'), unit: yuan };
  const remarkOn = ({ role, adjusts, refunded, trial }: StatementLine): string =>
    [
      adjusts && t('adjusts', { month: adjusts }),
      role === 'guest' && t('asGuest'),
      refunded && t('refunded'),
      trial && t('trial'),
    ]
      .filter(Boolean)
      .join(' · ');

  function listing(title: string, lines: StatementLine[]): Section[] {
    const bands = BANDS.filter((band) =>
      lines.some((line) => line.bands.some((part) => part.band === band && part.energyWh)),
    );
    const words = [
      { title: t('startedAt'), of: (line: StatementLine) => dateMinute(line.startedAt) },
      { title: t('order'), of: (line: StatementLine) => String(line.orderId) },
      { title: t('pile'), of: (line: StatementLine) => line.pileCode },
      { title: t('car'), of: (line: StatementLine) => (statement.car ? null : line.carName) },
      { title: t('remark'), of: remarkOn, isProse: true },
    ].filter((column) => lines.some(column.of));
    // Where all of it is electricity, the amount says so already.
    const parts = partsOf(lines).filter(({ field }) => lines.some((line) => line[field]));
    const split = parts.some(({ name }) => name === 'service' || name === 'surcharge') || parts.length > 1 ? parts : [];
    const rows = lines.map((line) => [
      ...words.map((column) => column.of(line)),
      ...bands.map((band) => line.bands.find((part) => part.band === band)?.energyWh ?? null),
      line.energyWh,
      ...split.map(({ field }) => line[field]),
      line.amountFen,
    ]);
    const byBand = bands.map((band) => ({ title: t('bandKwh', { band: bandName(band) }), unit: kwh }));
    const byPart = split.map(({ name }) => ({ title: t(`${name}Part`), unit: yuan }));
    return section(t, title, [...words, ...byBand, energy, ...byPart, amount], rows);
  }

  const costs = statement.lines.filter(({ role }) => role !== 'host');
  const bandRows = statement.bands.map(({ band, energyWh, amountFen }) => [bandName(band), energyWh, amountFen]);
  return [
    ...section(t, t('byBand'), [{ title: t('band') }, energy, amount], bandRows),
    ...listing(
      t('charges'),
      costs.filter(({ adjusts }) => !adjusts),
    ),
    ...listing(
      t('adjustments'),
      costs.filter(({ adjusts }) => adjusts),
    ),
    ...listing(
      t('sharing'),
      statement.lines.filter(({ role }) => role === 'host'),
    ),
  ];
}

export function contentsOf(statement: Statement, t: Say, language: Language): Contents {
  const { car, closedAt, waitingCount, lines } = statement;
  const isHost = lines.some(({ role }) => role === 'host');
  const isAdjusted = lines.some(({ role, adjusts }) => adjusts && role !== 'host');
  const facts: [string, string | null | undefined][] = [
    [t('month'), statement.month],
    [t('owner'), statement.ownerName],
    [t('phone'), statement.phone],
    [t('car'), car?.plate],
    [t('vin'), car?.vin],
    [t('state'), closedAt ? t('closedOn', { at: dateMinute(closedAt) }) : t('provisional')],
  ];
  const figures = [
    { label: t('orderCount'), value: statement.orderCount, unit: count },
    { label: t('energy'), value: statement.energyWh, unit: kwh },
    isAdjusted && { label: t('cost'), value: statement.costFen, unit: yuan },
    isAdjusted && { label: t('adjustment'), value: statement.adjustmentFen, unit: yuan },
    { label: t('total'), value: statement.totalFen, unit: yuan },
    ...partsOf([statement]).map(({ name, field }) => {
      const value = statement[field];
      return value !== null && { label: t(name), value, unit: yuan, isPart: true };
    }),
    isHost && { label: t('income'), value: statement.incomeFen, unit: yuan },
  ];
  const notes = [
    waitingCount > 0 && t(closedAt ? 'omitted' : 'waiting', { total: waitingCount }),
    lines.some(({ unsplitFen }) => unsplitFen) && t('unsplitRule'),
    lines.some(({ serviceFen, surchargeFen }) => serviceFen || surchargeFen) && t('bandRule'),
    t('monthRule', { zone: useSession.getState().timeZone }),
    t('adjustmentRule'),
    t('costRule'),
    car !== null && t('carRule'),
    isHost && t('incomeRule'),
  ];
  return {
    heading: t('heading'),
    facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
    figures: figures.filter((figure) => figure !== false),
    sections: sectionsOf(statement, t, language),
    notes: notes.filter((note) => note !== false),
  };
}
