import type { DeviceField } from '../../../../contract/imports/import-fields';
import { RatedKw } from '../../../../contract/piles/pile-life';
import type { Protocol } from '../../../../contract/piles/piles';
import { POWER } from '../sheets/numbers';
import { quantityColumn } from './columns';
import { readModel, readPileCode, readProtocol, readSerialNumber } from './piles';
import type { ReaderInput, RowCells } from './row';
import { validated } from './row';

/** One row of a delivery note. */
export interface DeviceRow {
  code: string;
  serialNumber: string | undefined;
  model: string | undefined;
  protocol: Protocol | undefined;
  ratedKw: number | undefined;
  client: string | undefined;
  firm: string | undefined;
}

export function deviceReader(input: ReaderInput<DeviceField>): (cells: RowCells<DeviceField>) => DeviceRow {
  const readPowerW = quantityColumn(input, 'ratedKw', POWER);
  return ({ read }) => ({
    code: read('code', readPileCode) ?? '',
    serialNumber: read('serialNumber', readSerialNumber),
    model: read('model', readModel),
    protocol: read('protocol', readProtocol),
    ratedKw: read('ratedKw', (cell) => validated(RatedKw, readPowerW(cell) / 1000)),
    client: read('client', String),
    firm: read('firm', String),
  });
}
