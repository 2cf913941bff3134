import * as z from 'zod';
import { MIB } from '../files/files';
import type { Permission } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { ById, Id, Instant, numeric, Switch, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { PROTOCOLS } from '../piles/piles';
import type { ImportKind } from './import-fields';
import { IMPORT_KINDS } from './import-fields';

export const MAX_IMPORT_BYTES = 50 * MIB;
export const MAX_IMPORT_ROWS = 200_000;
export const MAX_IMPORT_COLUMNS = 200;
/** How long an import's rejected rows, and keys that nobody has downloaded, are kept. */
export const IMPORT_RETENTION_HOURS = 24;

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a text file can be read as. GB18030 includes GBK and GB2312. */
export const ENCODINGS = [
  'utf-8',
  'gb18030',
  'big5',
  'windows-1252',
  'utf-16',
  'utf-16le',
  'utf-16be',
  'utf-32',
] as const;
export type Encoding = (typeof ENCODINGS)[number];

function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** The form fields that may come with `file`. None is needed for a file that follows the template. */
export const ImportOptions = z.object({
  /** As JSON: by field, a header or a column number from 1, or null to leave the field out. */
  mapping: z.preprocess(fromJson, z.record(text(40), z.union([text(200), z.int().min(1), z.null()]))).optional(),
  /** Of a text file. Without it, the encoding is guessed from the content. */
  encoding: z.enum(ENCODINGS).optional(),
  /** The name of a workbook's sheet. */
  sheet: text(100).optional(),
  headerRow: numeric(z.int().min(1).max(MAX_IMPORT_ROWS)).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(['point', 'comma']).optional(),
  /** Orders: the zone of times that name none. By default the one in their header, or else business time. */
  timeZone: text(64).optional(),
  /** Applications: whose they are. */
  clientId: Id.optional(),
  /** Applications: takes a VIN whose check digit does not add up, as some imported cars have. */
  skipVinCheck: Switch.optional(),
  /** Orders: registers the piles that are missing, with `protocol` and `ratedKw`. */
  createPiles: Switch.optional(),
  protocol: z.enum(PROTOCOLS).optional(),
  ratedKw: numeric(z.number().min(0.5).max(400)).optional(),
});
export type ImportOptions = z.output<typeof ImportOptions>;

/** The defaults for piles that an order import registers. */
export const NEW_PILE = { protocol: 'ocpp1.6', ratedKw: 7 } as const;

/** `row` counts as a spreadsheet does: from 1, with titles and the header. */
const Remark = z.object({ row: z.int(), reason: z.string() });

const MadeKey = z.object({ code: z.string(), password: z.string() });
export type MadeKey = z.infer<typeof MadeKey>;

const Counts = z.object({
  added: z.int(),
  /** Rows that were there already. */
  updated: z.int(),
  /** How many of `updated` needed no change. */
  unchanged: z.int(),
  /** Orders: how many of `added` wait in review. */
  inReview: z.int(),
  /** Orders: piles that were registered for them. */
  pilesAdded: z.int(),
});
export type ImportCounts = z.infer<typeof Counts>;

const ImportResult = Counts.extend({
  rejected: z.array(Remark),
  /** Rows that were imported with a warning, such as a cell that was ignored. */
  notes: z.array(Remark),
  /** The keys that were made. They cannot be read again. */
  keys: z.array(MadeKey),
});
export type ImportResult = z.infer<typeof ImportResult>;

export const ImportPreview = z.object({
  /** What a text file was read as, whether chosen or guessed. Null for a workbook. */
  encoding: z.enum(ENCODINGS).nullable(),
  sheets: z.array(z.string()),
  sheet: z.string(),
  headerRow: z.int(),
  columns: z.array(z.object({ header: z.string(), example: z.string() })),
  /** Column numbers from 1, by field. */
  mapping: z.record(z.string(), z.int()),
  /** Required fields that have no column. While there are any, no row is read. */
  missing: z.array(z.string()),
  total: z.int(),
  /** How many rows of the whole file cannot be read. */
  unreadable: z.int(),
  /** Orders: how many of the file's piles are not registered. */
  missingPiles: z.int(),
  notes: z.array(z.string()),
  /** The first rows, then the first of the later ones that cannot be read or that repeat a pile's code. */
  rows: z.array(
    z.object({
      row: z.int(),
      outcome: z.enum(['added', 'updated', 'unchanged', 'rejected']),
      reason: z.string().nullable(),
      /** By field: as it was understood or, in a row that cannot be read, as it was typed. */
      values: z.record(z.string(), z.string()),
    }),
  ),
});
export type ImportPreview = z.infer<typeof ImportPreview>;

export const ImportRun = Counts.extend({
  id: z.int(),
  kind: z.enum(IMPORT_KINDS),
  fileName: z.string(),
  /** An interrupted import keeps what it stored. Importing its file again adds the rest. */
  status: z.enum(['running', 'done', 'interrupted']),
  total: z.int(),
  rejected: z.int(),
  /** How many rejected rows and notes are still kept. */
  remarksKept: z.int(),
  keysWaiting: z.int(),
  createdAt: Instant,
});
export type ImportRun = z.infer<typeof ImportRun>;

function importEndpoints<Who extends Permission>(kind: ImportKind, access: Who, what: string) {
  const shared = {
    method: 'POST',
    access,
    heavy: true,
    upload: { maxBytes: MAX_IMPORT_BYTES, fields: ImportOptions },
  } as const;
  const file = 'from a CSV or xlsx file in the multipart field `file`';
  return {
    preview: endpoint({
      ...shared,
      path: `/${kind}/previewImport`,
      summary: `Show how ${what} would be read ${file}. Nothing is stored`,
      returns: ImportPreview,
    }),
    run: endpoint({
      ...shared,
      path: `/${kind}/import`,
      summary: `Import ${what} ${file}, and answer when it is done`,
      returns: ImportResult,
    }),
    start: endpoint({
      ...shared,
      path: `/${kind}/startImport`,
      summary: `Begin to import ${what} ${file}. /import/getDetail tells its progress`,
      status: 202,
      personal: true,
      returns: z.object({ id: z.int() }),
    }),
  };
}

export const IMPORTS = {
  pile: importEndpoints('pile', 'write:pile', 'piles with their owners'),
  order: importEndpoints('order', 'write:order', 'order history'),
  workOrder: importEndpoints('workOrder', 'write:workOrder', "a client's applications"),
  device: importEndpoints('device', 'write:stock', 'devices into stock'),
  dueDate: importEndpoints('dueDate', 'write:pile', "the last days of piles' SIM cards and meter verifications"),
};

export const listImports = endpoint({
  method: 'GET',
  path: '/import/getList',
  summary: "The caller's own imports, newest first",
  personal: true,
  input: PageQuery.extend({ kind: z.enum(IMPORT_KINDS).optional() }),
  returns: pageOf(ImportRun),
});

export const getImport = endpoint({
  method: 'GET',
  path: '/import/getDetail',
  summary: "One of the caller's imports, with its progress",
  personal: true,
  input: ById,
  returns: ImportRun,
});

const ImportRemark = Remark.extend({
  id: z.int(),
  rejected: z.boolean(),
  /**
   * A rejected row's cells as they were typed, by header. Only mapped columns are kept.
   * A header gains what else it took to read its column, such as `[Wh]` or `[UTC]`.
   */
  cells: z.array(z.object({ field: z.string(), header: z.string(), typed: z.string() })),
});
export type ImportRemark = z.infer<typeof ImportRemark>;

export const listImportRemarks = endpoint({
  method: 'GET',
  path: '/import/getRemarks',
  summary: "The rejected rows and the notes of one of the caller's imports, in the file's order",
  personal: true,
  input: PageQuery.extend({ id: ById.shape.id, rejected: Switch.optional() }),
  returns: pageOf(ImportRemark),
  // The caller's own file, which they correct and import again.
  unmasked: ['typed'],
});

export const takeImportKeys = endpoint({
  method: 'POST',
  path: '/import/takeKeys',
  summary: "The keys that one of the caller's imports made. They are given once",
  personal: true,
  input: ById,
  returns: z.object({ keys: z.array(MadeKey) }),
});
