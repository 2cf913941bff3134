import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owners/cars';
import type { Car } from '../../../contract/owners/cars';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import type { Values } from '../../kernel/records';
import { deleteRecord, editedRecord, saveRecord, type Use } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { bit } from '../../platform/db/columns';
import { allOf, anyOf, contains, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { chosenOwner } from './queries';

const USES: Use[] = [
  { table: 'cards', column: 'carId', what: { zh: '充电卡', en: 'cards' } },
  { table: 'orders', column: 'carId', what: { zh: '订单', en: 'orders' } },
];

export function visibleCars(db: Db, actor: Actor) {
  return db
    .selectFrom('cars')
    .innerJoin('owners', 'owners.id', 'cars.ownerId')
    .selectAll('cars')
    .select('owners.name as ownerName')
    .where(mayRead.owners(actor))
    .where(mayRead.cars(actor));
}

function findCar(db: Db, actor: Actor, id: number): Promise<Row<'cars'> | undefined> {
  return visibleCars(db, actor).where('cars.id', '=', id).executeTakeFirst();
}

function carWithVin(db: Db, { ownerId, vin }: Pick<Row<'cars'>, 'ownerId' | 'vin'>): Promise<Row<'cars'> | undefined> {
  return db.selectFrom('cars').selectAll().where('ownerId', '=', ownerId).where('vin', '=', vin).executeTakeFirst();
}

export function listCars({ db, actor }: View, input: Given<typeof api.listCars>): Promise<Page<Car>> {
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
}

export async function saveCar(
  change: Change,
  { id, version, skipVinCheck, ...car }: Given<typeof api.editCar>,
): Promise<Row<'cars'>> {
  const { tx, actor } = change;
  const before = await editedRecord({ id, version }, (carId) => findCar(tx, actor, carId));
  await chosenOwner(tx, actor, 'ownerId', car.ownerId);
  if (before && before.ownerId !== car.ownerId) {
    throw fieldRefusal('ownerId', 'carKeepsOwner', {
      zh: '车辆的订单属于原车主，请在新车主名下重新添加',
      en: "A car's orders stay with its owner: add it anew under the new owner",
    });
  }
  const twin = await carWithVin(tx, car);
  if (twin && twin.id !== id) {
    throw fieldRefusal('vin', 'vinTaken', { zh: '此车主已登记这辆车', en: 'This owner already has this car' }, 409);
  }
  return saveRecord(change, 'cars', { before, version }, { ...car, skipVinCheck: bit(skipVinCheck) });
}

/** The owner's car with this VIN, which is added if need be. A known car takes the plate only if it has none. */
export async function findOrAddCar(change: Change, car: Values<'cars'>): Promise<Row<'cars'>> {
  const { ownerId, vin, plate } = car;
  const before = await carWithVin(change.tx, car);
  if (!before) return saveRecord(change, 'cars', { before }, car);
  return plate && !before.plate ? saveRecord(change, 'cars', { before }, { ownerId, vin, plate }) : before;
}

/** For a caller that has checked the values itself. */
export function updateCar(change: Change, before: Row<'cars'>, values: Partial<Values<'cars'>>): Promise<Row<'cars'>> {
  return saveRecord(change, 'cars', { before }, { ownerId: before.ownerId, vin: before.vin, ...values });
}

export async function deleteCars(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const car = found(await findCar(change.tx, change.actor, id));
    await deleteRecord(change, 'cars', { id, name: car.plate ?? car.vin }, USES);
  }
}
