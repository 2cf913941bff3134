import * as z from 'zod';
import { BANDS, type Band } from '../../pricing/tariff';
import { MIB } from '../files/files';
import { endpoint } from '../kernel/endpoint';
import { text } from '../kernel/fields';
import type { Text } from '../kernel/text';
import { BAND_NAMES } from '../tariffs/band-names';
import type { ImportField } from './import-fields';
import { ENCODINGS, ImportOptions } from './imports';

export const MAX_PRICE_BYTES = 2 * MIB;
export const MAX_PRICE_ROWS = 1000;

/** What the season column calls the days that no season claims. */
export const ORDINARY_DAYS: Text = { zh: '平时', en: 'Ordinary days' };

const BAND_ALIASES: Record<Band, string[]> = {
  sharp: ['尖峰', '尖时'],
  peak: ['高峰', '峰时'],
  flat: [],
  valley: ['低谷', '谷时'],
  deepValley: [],
};

function bandField(band: Band): ImportField {
  const { zh, en } = BAND_NAMES[band];
  const endings = ['', '段', '时段', '价', '电价', '段电价', '时段电价'];
  const names = [zh, ...BAND_ALIASES[band]].flatMap((name) => endings.map((ending) => name + ending));
  return { title: { zh: `${zh}(元/kWh)`, en: `${en} (¥/kWh)` }, aliases: [...names, `${en} price`] };
}

export type PriceField = 'tariff' | 'effectiveOn' | 'season' | Band | 'serviceFee';

/** In the order of the template's columns. */
export const PRICE_FIELDS: Record<PriceField, ImportField> = {
  tariff: {
    title: { zh: '电价方案', en: 'Tariff' },
    required: true,
    aliases: ['电价方案名称', '方案名称', '方案', '计费方案', '名称', 'tariff name', 'name'],
  },
  effectiveOn: {
    title: { zh: '生效日期', en: 'Begins on' },
    required: true,
    aliases: [
      '生效时间',
      '执行日期',
      '执行时间',
      '生效月份',
      '执行月份',
      '月份',
      '日期',
      'effective date',
      'month',
      'date',
    ],
  },
  season: { title: { zh: '季节', en: 'Season' }, aliases: ['季节名称', 'season name'] },
  ...(Object.fromEntries(BANDS.map((band) => [band, bandField(band)])) as Record<Band, ImportField>),
  serviceFee: { title: { zh: '服务费(元/kWh)', en: 'Service fee (¥/kWh)' }, aliases: ['充电服务费', 'fee'] },
};

export const PriceImportOptions = ImportOptions.pick({
  encoding: true,
  sheet: true,
  headerRow: true,
  dateOrder: true,
}).extend({
  /** With the `digest` of a preview, the import is refused if its effect is no longer that one. */
  shown: text(100).optional(),
});
export type PriceImportOptions = z.output<typeof PriceImportOptions>;

export const PriceImport = z.object({
  /** What a text file was read as. Null for a workbook. */
  encoding: z.enum(ENCODINGS).nullable(),
  sheets: z.array(z.string()),
  sheet: z.string(),
  /** Sheets and columns that are not read. */
  notes: z.array(z.string()),
  rows: z.array(
    z.object({
      row: z.int(),
      outcome: z.enum(['changed', 'unchanged', 'rejected']),
      tariff: z.string(),
      effectiveOn: z.string(),
      /** A line for each price that changes. */
      changes: z.array(z.string()),
      /** Why the row is rejected, or a warning about it. */
      reason: z.string().nullable(),
    }),
  ),
  digest: z.string(),
});
export type PriceImport = z.infer<typeof PriceImport>;

const shared = {
  method: 'POST',
  access: 'write:tariff',
  heavy: true,
  upload: { maxBytes: MAX_PRICE_BYTES, fields: PriceImportOptions },
  returns: PriceImport,
} as const;

export const previewPriceImport = endpoint({
  ...shared,
  path: '/tariff/previewImport',
  summary: 'Show what the prices in a CSV or xlsx file, in the multipart field `file`, would change. Nothing is stored',
});

export const importPrices = endpoint({
  ...shared,
  path: '/tariff/import',
  summary: "Import many tariffs' prices from a CSV or xlsx file in the multipart field `file`",
});
