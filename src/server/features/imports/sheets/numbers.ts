import type { Text } from '../../../../contract/kernel/text';
import { unreadableCell } from './refusals';

export type DecimalMark = 'point' | 'comma';

/** A kind of quantity. Its values come out in thousandths of its usual unit: W for kW, Wh for kWh. */
export interface Measure {
  /** Powers of ten, by unit in lower case. A column that names no unit is in the first. */
  units: Record<string, number>;
  /** The range of real values. "7,000" may mean 7 or 7000, and if only one of them is in range, that one is taken. */
  plausible: [number, number];
  expected: Text;
}

export const POWER: Measure = {
  units: { kw: 3, 千瓦: 3, kva: 3, w: 0, 瓦: 0 },
  plausible: [500, 400_000],
  expected: { zh: '须为功率，如 7 或 7kW', en: 'Must be a power, such as 7 or 7 kW' },
};

export const ENERGY: Measure = {
  units: { kwh: 3, 千瓦时: 3, 度: 3, wh: 0, 瓦时: 0, mwh: 6 },
  plausible: [0, 999_999],
  expected: {
    zh: '须为不小于 0 的电量，如 17.5 或 17.5kWh',
    en: 'Must be an energy of 0 or more, such as 17.5 or 17.5 kWh',
  },
};

const QUANTITY = /^\+?([\d.,' ]*\d[.,]?)(?:e([+-]?\d{1,2}))? ?([\p{L}·. ]*)$/u;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d*))?$/,
};
const UNIT_FRACTION = /[([] ?0\.(0*1) ?(k?wh?|千瓦时?|度)[)\]]/i;
const MARKS = ['point', 'comma'] as const;

function partsOf(cell: string): { digits: string; exponent: number; unit: string } {
  const [, digits = 'none', exponent = '0', unit = ''] = QUANTITY.exec(cell.normalize('NFKC').toLowerCase()) ?? [];
  return { digits, exponent: Number(exponent), unit: unit.replace(/[·. ]/g, '') };
}

/** The decimal mark of a column's unambiguous cells, if they all use the same one. */
export function markOf(cells: string[]): DecimalMark | undefined {
  const proven = new Set<DecimalMark>();
  for (const cell of cells) {
    const { digits } = partsOf(cell);
    const [mark, other] = MARKS.filter((candidate) => SPELLINGS[candidate].test(digits));
    if (mark && !other) proven.add(mark);
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

/** The unit at the end of a header: "Energy (Wh)", "El_kWh", "energyWh", "功率/W". */
export function unitIn(header: string, { units }: Measure): string | undefined {
  const words = header
    .normalize('NFKC')
    .replace(/\b([kK]) ?[wW] ?([hH]?)\b/g, '$1w$2')
    .replace(/(?<=[a-z]{2})(?<![kKmM])(?=Wh?$)/, ' ')
    .toLowerCase()
    .split(/[^a-z\p{Script=Han}]+|(?<=\p{Script=Han})(?=[a-z])/u);
  return words.findLast((word) => Object.hasOwn(units, word));
}

/** Reads the cells of one column, which between them tell what their points and commas mean. */
export function quantityReader(
  measure: Measure,
  column: { header: string; cells: string[] },
  chosenMark?: DecimalMark,
): (cell: string) => number {
  const columnMark = chosenMark ?? markOf(column.cells);
  const columnUnit = unitIn(column.header, measure) ?? Object.keys(measure.units)[0] ?? '';
  const [least, most] = measure.plausible;
  // Some platforms export hundredths of a kWh, and say so as "(0.01kWh)".
  const columnExponent = -(UNIT_FRACTION.exec(column.header.normalize('NFKC'))?.[1]?.length ?? 0);

  return (cell) => {
    const { digits, exponent: own, unit } = partsOf(cell);
    const exponent = own + (unit ? 0 : columnExponent);
    const named = unit || columnUnit;
    if (!Object.hasOwn(measure.units, named)) throw unreadableCell(measure.expected);
    const valueWith = (mark: DecimalMark): number[] => {
      const [, whole, fraction = ''] = SPELLINGS[mark].exec(digits) ?? [];
      if (whole === undefined) return [];
      // Shifting the point in the text keeps 1.0005 kWh from becoming 1000.4999 Wh.
      return [Math.round(Number(`0${whole.replace(/\D/g, '')}.${fraction}e${exponent + (measure.units[named] ?? 0)}`))];
    };

    const byColumn = columnMark ? valueWith(columnMark) : [];
    const candidates = byColumn.length ? byColumn : [...new Set(MARKS.flatMap(valueWith))];
    const likely = candidates.length > 1 ? candidates.filter((value) => value >= least && value <= most) : candidates;
    if (likely.length === 1) return likely[0] as number;
    if (!candidates.length) throw unreadableCell(measure.expected);
    throw unreadableCell({
      zh: '分不清其中是小数点还是千位分隔符：请去掉千位分隔符，或在导入时指定小数点',
      en: 'Its mark may be a decimal one or separate thousands: remove thousands separators, or choose the decimal mark',
    });
  };
}
