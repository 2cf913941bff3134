import { deleteCars, editCar, listCars } from '../../../contract/owners/cars';
import { type Route, route } from '../../http/route';
import { inScope, isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findInScope, referred, saveRecord, type Use } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { Caller } from '../accounts/rights';

const USES: Use[] = [
  { table: 'cards', column: 'carId', what: { zh: '充电卡', en: 'cards' } },
  { table: 'orders', column: 'carId', what: { zh: '订单', en: 'orders' } },
];

function visibleCars(db: Db, caller: Caller) {
  return db
    .selectFrom('cars')
    .innerJoin('owners', 'owners.id', 'cars.ownerId')
    .selectAll('cars')
    .select('owners.name as ownerName')
    .where(inScope(caller, 'owners.departmentId'));
}

export const carRoutes: Route[] = [
  route(listCars, ({ db }, { input, caller }) => {
    const { ownerId, keyword } = input;
    const filters = allOf(
      equals('ownerId', ownerId),
      keyword && anyOf(contains('vin', keyword), contains('plate', keyword)),
    );
    return paginate(visibleCars(db, caller).where(filters), input, {
      sorting: { vin: 'vin', plate: 'plate', createdAt: 'cars.createdAtMs' },
      newestFirst: ['cars.id'],
      show: (row) => ({ ...row, skipVinCheck: !!row.skipVinCheck, createdAt: isoOf(row.createdAtMs) }),
    });
  }),

  route(editCar, (_app, { input: { id, version, skipVinCheck, ...car }, caller, change }) =>
    change(async (edit) => {
      const cars = visibleCars(edit.tx, caller);
      const before = await editedRecord({ id, version }, (carId) =>
        cars.where('cars.id', '=', carId).executeTakeFirst(),
      );
      referred('ownerId', await findInScope(edit.tx, caller, 'owners', car.ownerId));
      if (before && before.ownerId !== car.ownerId) {
        throw fieldRefusal('ownerId', {
          zh: '车辆的订单属于原车主，请在新车主名下重新添加',
          en: "A car's orders stay with its owner: add it anew under the new owner",
        });
      }
      const twin = await cars.where('ownerId', '=', car.ownerId).where('vin', '=', car.vin).executeTakeFirst();
      if (twin && twin.id !== id) {
        throw fieldRefusal('vin', { zh: '此车主已登记这辆车', en: 'This owner already has this car' }, 409);
      }
      return saveRecord(edit, 'cars', { before, version }, { ...car, skipVinCheck: bit(skipVinCheck) });
    }),
  ),

  route(deleteCars, (_app, { input, caller, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const car = found(await visibleCars(edit.tx, caller).where('cars.id', '=', id).executeTakeFirst());
        await deleteRecord(edit, 'cars', { id, name: car.plate ?? car.vin }, USES);
      }
      return null;
    }),
  ),
];
