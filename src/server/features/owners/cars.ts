import { deleteCars, editCar, listCars } from '../../../contract/owners/cars';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import { isoOf, paginate } from '../../kernel/lists';
import { deleteRecord, editedRecord, findInScope, saveRecord, type Use } from '../../kernel/records';
import { fieldRefusal, found, referred } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';

const USES: Use[] = [
  { table: 'cards', column: 'carId', what: { zh: '充电卡', en: 'cards' } },
  { table: 'orders', column: 'carId', what: { zh: '订单', en: 'orders' } },
];

function visibleCars(db: Db, actor: Actor) {
  return db
    .selectFrom('cars')
    .innerJoin('owners', 'owners.id', 'cars.ownerId')
    .selectAll('cars')
    .select('owners.name as ownerName')
    .where(inScope(actor, 'owners.departmentId'));
}

export const carRoutes: Route[] = [
  handlerRoute(listCars, ({ db }, { input, actor }) => {
    const { ownerId, keyword } = input;
    const filters = allOf(
      equals('ownerId', ownerId),
      keyword && anyOf(contains('vin', keyword), contains('plate', keyword)),
    );
    return paginate(visibleCars(db, actor).where(filters), input, {
      sorting: { vin: 'vin', plate: 'plate', createdAt: 'cars.createdAtMs' },
      newestFirst: ['cars.id'],
      show: (row) => ({ ...row, skipVinCheck: !!row.skipVinCheck, createdAt: isoOf(row.createdAtMs) }),
    });
  }),

  handlerRoute(editCar, (_app, { input: { id, version, skipVinCheck, ...car }, actor, change }) =>
    change(async (edit) => {
      const cars = visibleCars(edit.tx, actor);
      const before = await editedRecord({ id, version }, (carId) =>
        cars.where('cars.id', '=', carId).executeTakeFirst(),
      );
      referred('ownerId', await findInScope(edit.tx, actor, 'owners', car.ownerId));
      if (before && before.ownerId !== car.ownerId) {
        throw fieldRefusal('ownerId', 'carKeepsOwner', {
          zh: '车辆的订单属于原车主，请在新车主名下重新添加',
          en: "A car's orders stay with its owner: add it anew under the new owner",
        });
      }
      const twin = await cars.where('ownerId', '=', car.ownerId).where('vin', '=', car.vin).executeTakeFirst();
      if (twin && twin.id !== id) {
        throw fieldRefusal('vin', 'vinTaken', { zh: '此车主已登记这辆车', en: 'This owner already has this car' }, 409);
      }
      return saveRecord(edit, 'cars', { before, version }, { ...car, skipVinCheck: bit(skipVinCheck) });
    }),
  ),

  handlerRoute(deleteCars, (_app, { input, actor, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const car = found(await visibleCars(edit.tx, actor).where('cars.id', '=', id).executeTakeFirst());
        await deleteRecord(edit, 'cars', { id, name: car.plate ?? car.vin }, USES);
      }
      return null;
    }),
  ),
];
