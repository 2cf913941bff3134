import { z } from 'zod';
import type { ApplicationField } from '../../../../contract/imports/import-fields';
import { Vin } from '../../../../contract/kernel/formats';
import { Application } from '../../../../contract/work-orders/applications';
import { checkVinDigit } from '../../../../contract/work-orders/work-order-steps';
import { withoutIdNumbers } from '../../../kernel/masking';
import { divisionName } from '../../regions/divisions';
import { readCode } from '../sheets/cells';
import { unreadableCell } from '../sheets/refusals';
import { MASKS, readPhone } from './piles';
import { readRegion, regionOfAddress } from './regions';
import type { ReaderInput, RowCells } from './row';
import { validated } from './row';

/** One row of a client's sheet. */
export interface ApplicationRow extends Omit<Application, 'orderCode' | 'contactName' | 'regionCode'> {
  code: string;
  ownerName: string;
  region: string;
  department: string | undefined;
}

const { shape } = Application;

/** The region that a row gives, or else its address's. Two that are in different cities are refused. */
function regionOfSite(given: string | undefined, address: string): string {
  const named = regionOfAddress(address);
  const region = given ?? named;
  if (!region)
    throw unreadableCell({
      zh: '看不出所在地区。请填写省市区，或让地址以“武汉市”这样的全名开头',
      en: 'Names no region. Give one, or begin the address with a whole name such as 武汉市',
    });
  const [ours, theirs] = [region, named ?? region].map((code) => code.slice(0, 4).replace(/00$/, ''));
  if (ours?.startsWith(theirs ?? '') || theirs?.startsWith(ours ?? '')) return region;
  throw unreadableCell({
    zh: `不在此行填写的地区（${divisionName(region)}）`,
    en: `Is not in this row's region (${divisionName(region)})`,
  });
}

export function applicationReader({
  options,
}: ReaderInput<ApplicationField>): (cells: RowCells<ApplicationField>) => ApplicationRow {
  function readVin(cell: string): string {
    const { vin } = validated(
      z.object({ vin: Vin }).superRefine((value, context) => checkVinDigit({ ...value, ...options }, context)),
      { vin: cell },
    );
    return vin;
  }

  return ({ read }) => {
    function whole(field: ApplicationField, reader: (cell: string) => string): string {
      const unmasked = (cell: string): string => {
        if (MASKS[field]?.test(cell))
          throw unreadableCell({ zh: '是脱敏后的内容，请填入完整的值', en: 'Is masked: enter the whole value' });
        return reader(cell);
      };
      return read(field, unmasked) ?? '';
    }
    const free = (field: 'carModel' | 'deviceModel' | 'dealer' | 'description'): string | undefined =>
      read(field, (cell) => validated(shape[field], cell));

    // Each level is read with those above it, since districts share their names.
    let above = '';
    const levels = (['province', 'city', 'district'] as const).map((level) =>
      read(level, (cell) => {
        if (!/^市辖[区县]$/.test(cell) && !above.endsWith(cell)) above = /^\d/.test(cell) ? cell : above + cell;
        return readRegion(above);
      }),
    );
    const address = whole('address', (cell) => validated(shape.address, withoutIdNumbers(cell)));
    const region = read('region', readRegion) ?? levels.findLast(Boolean);
    return {
      code: read('code', (cell) => validated(shape.orderCode, readCode(cell))) ?? '',
      ownerName: whole('ownerName', (cell) => validated(shape.contactName, withoutIdNumbers(cell))),
      phone: whole('phone', readPhone),
      region: (address && read('address', () => regionOfSite(region, address))) ?? '',
      address,
      vin: whole('vin', readVin),
      carModel: free('carModel'),
      deviceModel: free('deviceModel'),
      dealer: free('dealer'),
      description: free('description'),
      department: read('department', String),
    };
  };
}
