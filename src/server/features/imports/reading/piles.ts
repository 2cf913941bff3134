import type { PileField } from '../../../../contract/imports/import-fields';
import { text } from '../../../../contract/kernel/fields';
import { Phone, PileCode, PileKey, Plate, Vin } from '../../../../contract/kernel/formats';
import { RatedKw } from '../../../../contract/piles/pile-life';
import type { Protocol } from '../../../../contract/piles/piles';
import { withoutIdNumbers } from '../../../kernel/masking';
import { readCode } from '../sheets/cells';
import { squeeze } from '../sheets/grid';
import { POWER } from '../sheets/numbers';
import { unreadableCell } from '../sheets/refusals';
import { dayColumns, quantityColumn } from './columns';
import { readRegion } from './regions';
import type { CellRemark } from './row';
import { type ReaderInput, type RowCells, validated } from './row';

/** One row of a pile file. A field is undefined if its cell was blank, or if it is listed in `masked`. */
export interface PileRow {
  code: string;
  protocol?: Protocol | undefined;
  ratedKw?: number | undefined;
  ownerName?: string | undefined;
  phone?: string | undefined;
  address?: string | undefined;
  installedOn?: string | undefined;
  key?: string | undefined;
  tariff?: string | undefined;
  region?: string | undefined;
  department?: string | undefined;
  client?: string | undefined;
  name?: string | undefined;
  model?: string | undefined;
  serialNumber?: string | undefined;
  plate?: string | undefined;
  vin?: string | undefined;
  masked: PileField[];
  /** Why some of the last four were left out. They reject no row, since files had such columns before these were read. */
  unread: CellRemark[];
}

/** Matched against the cell's letters and digits alone, so "OCPP 1.6-J" is "ocpp16j". */
const PROTOCOL_NAMES: [RegExp, Protocol][] = [
  [/^(ocpp)?(j|json)?v?160?(j|json)?(协议)?$/, 'ocpp1.6'],
  [/^(ocpp)?(j|json)?v?201(j|json)?(协议)?$|^ocppv?20?(协议)?$/, 'ocpp2.0.1'],
  [/^(ykc|云快充|yunkuaichong)+(平台)?(协议)?(v?1\d{1,2})?(协议)?(ykc)?$/, 'ykc'],
];

export function readProtocol(cell: string): Protocol {
  const protocol = PROTOCOL_NAMES.find(([name]) => name.test(squeeze(cell)))?.[1];
  if (protocol) return protocol;
  throw unreadableCell({ zh: '须为 OCPP 1.6、OCPP 2.0.1 或云快充', en: 'Must be OCPP 1.6, OCPP 2.0.1 or YKC' });
}

/** How this and other platforms mask a value: 139****0001, 139xxxx0001, 张*. */
export const MASKS: Record<string, RegExp> = {
  ownerName: /[*＊]/,
  phone: /\d[ -]?[*＊xX•]{3,}|^[*＊]{3}/,
  address: /[*＊]{2}/,
  key: /[*＊•]{4}/,
};

const [Name, OwnerName, Address] = [text(60), text(100), text(200)];

export function readPileCode(cell: string): string {
  return validated(PileCode, readCode(cell));
}

export function readPhone(cell: string): string {
  return validated(Phone, readCode(cell).replaceAll('.', ''));
}

const [SerialNumber, Model] = [text(50), text(60)];

export function readSerialNumber(cell: string): string {
  return validated(SerialNumber, readCode(cell));
}

export function readModel(cell: string): string {
  return validated(Model, cell);
}

export function pileReader(input: ReaderInput<PileField>): (cells: RowCells<PileField>) => PileRow {
  const readPowerW = quantityColumn(input, 'ratedKw', POWER);
  const readDay = dayColumns(input, ['installedOn']);
  return ({ read, tryReading, remarks: unread }) => {
    const masked: PileField[] = [];
    const unlessMasked = (field: PileField, reader: (cell: string) => string): string | undefined =>
      read(field, (cell) => (MASKS[field]?.test(cell) ? void masked.push(field) : reader(cell)));

    return {
      code: read('code', readPileCode) ?? '',
      protocol: read('protocol', readProtocol),
      ratedKw: read('ratedKw', (cell) => validated(RatedKw, readPowerW(cell) / 1000)),
      ownerName: unlessMasked('ownerName', (cell) => validated(OwnerName, withoutIdNumbers(cell))),
      phone: unlessMasked('phone', readPhone),
      address: unlessMasked('address', (cell) => validated(Address, withoutIdNumbers(cell))),
      installedOn: read('installedOn', readDay),
      key: unlessMasked('key', (cell) => validated(PileKey, cell)),
      tariff: read('tariff', String),
      region: read('region', readRegion),
      department: read('department', String),
      client: read('client', String),
      name: read('name', (cell) => validated(Name, cell)),
      model: tryReading('model', readModel),
      serialNumber: tryReading('serialNumber', readSerialNumber),
      plate: tryReading('plate', (cell) => validated(Plate, cell)),
      vin: tryReading('vin', (cell) => validated(Vin, cell.replace(/[\s-]/g, ''))),
      masked,
      unread,
    };
  };
}
