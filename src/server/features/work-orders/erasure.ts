import { sql } from 'kysely';
import { effectiveNow } from '../../kernel/dated';
import { Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';

/**
 * Takes an owner out of their work orders, past sites, shares and statements, leaving every figure.
 * Returns the words found there that they could be known by.
 */
export async function eraseFromLifeCycle(tx: Db, ownerId: number): Promise<string[]> {
  const orders = await tx.selectFrom('workOrders').selectAll().where('ownerId', '=', ownerId).execute();
  const open = orders.find(({ endedAtMs }) => endedAtMs === null);
  if (open) {
    throw new Refusal(409, 'workOrderOpen', {
      zh: `此车主还有未结束的工单 ${open.id}，请先完成或取消`,
      en: `Work order ${open.id} is still open for this owner. Finish or cancel it first`,
    });
  }
  const sites = await tx.selectFrom('pileSites').select('address').where('ownerId', '=', ownerId).execute();

  const theirs = tx.selectFrom('workOrders').select('id').where('ownerId', '=', ownerId);
  const photos = tx.selectFrom('workOrderPhotos').select('fileId').where('workOrderId', 'in', theirs);
  await tx.deleteFrom('files').where('id', 'in', photos).execute();
  await tx.updateTable('workOrderEvents').set({ note: null }).where('workOrderId', 'in', theirs).execute();
  await tx
    .updateTable('workOrders')
    .set({ contactName: null, phone: null, address: null, gridAccount: null, description: null })
    .where('ownerId', '=', ownerId)
    .execute();
  await tx.updateTable('pileSites').set({ address: null }).where('ownerId', '=', ownerId).execute();
  await tx.updateTable('statementEntries').set({ carId: null }).where('ownerId', '=', ownerId).execute();
  await tx
    .updateTable('shares')
    .set({ endedAtMs: effectiveNow() })
    .where(sql<boolean>`${ownerId} in ("ownerId", "guestId")`)
    .where('endedAtMs', 'is', null)
    .execute();

  const contacts = orders.flatMap(({ contactName, phone, address, gridAccount }) => [
    contactName,
    phone,
    address,
    gridAccount,
  ]);
  return [...contacts, ...sites.map(({ address }) => address)].flatMap((word) => word ?? []);
}
