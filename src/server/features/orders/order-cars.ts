import { ownerIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { found, referred } from '../../kernel/refusal';
import { among } from '../../platform/db/conditions';
import { visibleCars } from '../owners/cars';

/** Says which of the payer's cars these charges were for. A closed month's statements take it as a correction. */
export async function assignCar({ tx, actor, audit }: Change, orderIds: number[], carId: number | null): Promise<void> {
  const payerId = ownerIdOf(actor);
  if (carId) referred('carId', await visibleCars(tx, actor).where('cars.id', '=', carId).executeTakeFirst());
  const theirs = tx.updateTable('orders').set({ carId }).where(among('id', orderIds)).where('payerId', '=', payerId);
  const changed = await theirs.returning('id').execute();
  found(changed.length === new Set(orderIds).size || undefined);
  audit({ detail: { carId, orders: changed.length } });
}
