import { mayCall } from '../../../contract/kernel/access';
import { hasCheckDigit } from '../../../contract/kernel/formats';
import type { Text } from '../../../contract/kernel/text';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import { bit } from '../../platform/db/columns';
import type { Db } from '../../platform/db/database';
import { findOrAddCar, updateCar } from '../owners/cars';
import type { ImportContext } from './plan';
import type { PileRow } from './reading/piles';
import type { CellRemark } from './reading/row';

export interface CarPlan {
  notes: CellRemark[];
  /** Undefined when the row tells nothing new. */
  store?: (change: Change, ownerId: number) => Promise<unknown>;
}

/** `owner` has no id if it is an owner who has yet to be added. */
export async function planCar(
  db: Db,
  { actor }: ImportContext,
  { vin, plate }: PileRow,
  owner: { id?: number | undefined } | undefined,
): Promise<CarPlan> {
  const leftOut = (text: Text): CarPlan => ({ notes: [{ field: vin ? 'vin' : 'plate', text }] });
  if (!vin && !plate) return { notes: [] };
  if (!owner) return leftOut({ zh: '没有车主，车辆没有保存', en: 'With no owner, the car is not stored' });
  const cars = await db
    .selectFrom('cars')
    .selectAll()
    .where('ownerId', '=', owner.id ?? 0)
    .execute();
  const known = cars.find((car) => car.vin === vin) ?? cars.find((car) => car.plate === plate);
  const skipVinCheck = vin === undefined ? undefined : bit(!hasCheckDigit(vin));
  if (known && (vin ?? known.vin) === known.vin && (plate ?? known.plate) === known.plate) return { notes: [] };
  if (!mayCall(actor, 'write:owner'))
    return leftOut({ zh: '没有登记车辆的权限，车辆没有保存', en: 'You may not add cars, so this one is not stored' });
  if (known && ((vin && known.vin && vin !== known.vin) || (plate && known.plate && plate !== known.plate)))
    return leftOut({
      zh: '与已登记的车辆不符，导入不会更改它',
      en: 'Differs from the registered car, which an import never changes',
    });
  // A car that is known by its plate alone has an empty VIN, and an owner's VINs differ.
  if (!known && !vin && cars.some((car) => !car.vin))
    return leftOut({
      zh: '车主的第二辆车须有车架号，没有保存',
      en: "An owner's second car needs a VIN, so it is not stored",
    });
  const odd = {
    zh: '校验位（第 9 位）不符，已照原样保存',
    en: 'Its check digit does not match. It is stored as it is',
  };
  return {
    notes: skipVinCheck ? [{ field: 'vin', text: odd }] : [],
    store: (change, ownerId) =>
      known
        ? updateCar(unaudited(change), known, { vin: vin ?? known.vin, plate, skipVinCheck })
        : findOrAddCar(unaudited(change), { ownerId, vin: vin ?? '', plate, skipVinCheck }),
  };
}
