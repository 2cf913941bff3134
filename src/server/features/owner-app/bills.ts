import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { hasCheckDigit } from '../../../contract/kernel/formats';
import type * as api from '../../../contract/owner-app/bills';
import type { MyOrder } from '../../../contract/owner-app/bills';
import { costFen, priceToMilliFen } from '../../../pricing/money';
import type { Period } from '../../../pricing/tariff';
import { periodsOn } from '../../../pricing/tariff';
import { isValleyAmong } from '../../../pricing/valley';
import type { Actor } from '../../kernel/actor';
import { ownerIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { amongMany } from '../../platform/db/bulk-rows';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { getOrder } from '../orders/detail';
import type { NamedOrder } from '../orders/queries';
import { visibleOrders } from '../orders/queries';
import { findOrAddCar, visibleCars } from '../owners/cars';
import { findOwner } from '../owners/queries';
import { statementOf } from '../statements/statement';
import { ratesOf } from '../tariffs/versions';

const MAX_CARS = 10;

function myOrders(db: Db, actor: Actor) {
  const driver = sql<string | null>`(select name from owners where owners.id = orders."driverId")`;
  return visibleOrders(db, actor).select(driver.as('driverName'));
}

function showMyOrder(row: NamedOrder & { driverName: string | null }, ownerId: number): MyOrder {
  const isGuests = row.shareId !== null;
  const isHost = row.ownerId === ownerId;
  const [onOwnPile, elsewhere] = isGuests ? (['host', 'guest'] as const) : (['own', 'family'] as const);
  return {
    ...row,
    startedAt: isoOf(row.startedAtMs),
    endedAt: isoOf(row.endedAtMs),
    role: isHost ? onOwnPile : elsewhere,
    personName: isHost ? (row.guestName ?? row.driverName) : row.ownerName,
  };
}

export function listMyOrders({ db, actor }: View, input: Given<typeof api.orders>): Promise<Page<MyOrder>> {
  return paginate(myOrders(db, actor), input, {
    newestFirst: ['startedAtMs', 'id'],
    show: (row) => showMyOrder(row, ownerIdOf(actor)),
  });
}

export async function getMyOrder(view: View, id: number): Promise<OutputOf<typeof api.order>> {
  const ownerId = ownerIdOf(view.actor);
  const row = found(await myOrders(view.db, view.actor).where('id', '=', id).executeTakeFirst());
  const detail = await getOrder(view, id);
  const mine = showMyOrder(row, ownerId);
  // The meter's readings would tell a guest how much was charged between their visits.
  const hidden = row.ownerId !== ownerId && {
    meterStartWh: null,
    meterStopWh: null,
    ownerFen: null,
    platformFen: null,
  };
  return {
    ...detail,
    ...hidden,
    role: mine.role,
    personName: mine.personName,
    tariffName: detail.tariff?.name ?? null,
    carId: row.payerId === ownerId ? row.carId : null,
    wasDecided: detail.decision !== null,
    isRefunded: row.refundedAtMs !== null,
    cheapestFen:
      mine.role === 'own' && row.amountFen && row.pluggedInSavingFen > 0
        ? row.amountFen - row.pluggedInSavingFen
        : null,
  };
}

async function valleySavedFen(db: Db, orderIds: number[]): Promise<number> {
  const lines = await db
    .selectFrom('billLines')
    .innerJoin('orders', 'orders.id', 'billLines.orderId')
    .innerJoin('tariffVersions', 'tariffVersions.id', 'orders.tariffVersionId')
    .select(['band', 'billLines.energyWh', 'day', 'rates'])
    .where(amongMany(db, 'orders.id', orderIds))
    .where('settledFen', 'is', null)
    .execute();
  const milliFenOf = ({ price, serviceFee = '0' }: Period): number =>
    priceToMilliFen(price) + priceToMilliFen(serviceFee);
  let savedFen = 0;
  for (const line of lines) {
    const periods = periodsOn(ratesOf(line), line.day);
    const isValley = isValleyAmong(periods, milliFenOf);
    const paid = periods.find((period) => period.band === line.band && isValley(period));
    const others = periods.filter((period) => !isValley(period)).map(milliFenOf);
    if (paid && others.length) savedFen += costFen(line.energyWh, Math.max(0, Math.min(...others) - milliFenOf(paid)));
  }
  return savedFen;
}

export async function getMyStatement(
  { db, actor, zone }: View,
  { month, carId }: Given<typeof api.statement>,
): Promise<OutputOf<typeof api.statement>> {
  const owner = found(await findOwner(db, actor, ownerIdOf(actor)));
  const statement = await statementOf(db, zone, owner, month, carId);
  const paidIds = statement.lines
    .filter(({ role, adjusts }) => role !== 'host' && !adjusts)
    .map(({ orderId }) => orderId);
  const carless = db
    .selectFrom('orders')
    .select('id')
    .where(amongMany(db, 'id', paidIds))
    .where('payerId', '=', owner.id)
    .where('carId', 'is', null);
  return {
    ...statement,
    valleySavedFen: await valleySavedFen(db, paidIds),
    carlessIds: (await carless.execute()).map(({ id }) => id),
  };
}

export async function addMyCar(change: Change, { plate, vin }: Given<typeof api.addCar>): Promise<Row<'cars'>> {
  const cars = await visibleCars(change.tx, change.actor).execute();
  const twin = cars.find((car) => car.plate === plate || (vin && car.vin === vin));
  if (twin)
    throw fieldRefusal('plate', 'codeTaken', { zh: '这辆车已经添加过了', en: 'You have this car already' }, 409);
  if (cars.length >= MAX_CARS)
    throw fieldRefusal(
      'plate',
      'limitReached',
      { zh: `最多添加 ${MAX_CARS} 辆车`, en: `You can have at most ${MAX_CARS} cars` },
      409,
    );
  // An owner's cars differ in their VINs, so only one can be without.
  if (!vin && cars.some((car) => !car.vin))
    throw fieldRefusal('vin', 'required', { zh: '这辆车还需要车架号', en: 'This car needs its VIN too' });
  return findOrAddCar(change, {
    ownerId: ownerIdOf(change.actor),
    vin: vin ?? '',
    plate,
    skipVinCheck: bit(!!vin && !hasCheckDigit(vin)),
  });
}
