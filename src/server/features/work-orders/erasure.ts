import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change } from '../../kernel/change';
import { loggedAbout, loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { Refusal } from '../../kernel/refusal';
import { allOf, anyOf } from '../../platform/db/conditions';
import { deleteStoredFiles } from '../files/store';
import type { Erasure, ErasureRequest } from '../owners/events';

/** Refuses while the owner has an open work order. Otherwise it names the contacts and addresses on theirs. */
export async function prepareErasure({ tx }: Change, { identity, knownBy }: ErasureRequest): Promise<void> {
  const orders = await tx.selectFrom('workOrders').selectAll().where('ownerId', '=', identity.owner.id).execute();
  const open = orders.find(({ endedAtMs }) => endedAtMs === null);
  if (open) {
    throw new Refusal(409, 'workOrderOpen', {
      zh: `此车主还有未结束的工单 ${open.id}，请先完成或取消`,
      en: `Work order ${open.id} is still open for this owner. Finish or cancel it first`,
    });
  }
  for (const { contactName, phone, address, gridAccount } of orders) knownBy(contactName, phone, address, gridAccount);
}

/** Takes an owner out of their work orders, leaving every figure. */
export async function eraseFromWorkOrders({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
  const isTheirs = sql<SqlBool>`"ownerId" = ${identity.owner.id}`;
  const theirs = tx.selectFrom('workOrders').select('id').where(isTheirs);
  const photos = await tx.selectFrom('workOrderPhotos').select('fileId').where('workOrderId', 'in', theirs).execute();
  await deleteStoredFiles(
    tx,
    photos.map(({ fileId }) => fileId),
  );
  await tx.updateTable('workOrderEvents').set({ note: null }).where('workOrderId', 'in', theirs).execute();
  await tx
    .updateTable('workOrders')
    .set({ contactName: null, phone: null, address: null, gridAccount: null, description: null, application: null })
    .where(isTheirs)
    .execute();
  // A repair that went to the pile's buyer may still name the seller.
  const facts = JSON.stringify({ formerOwnerId: identity.owner.id });
  const handedOver = sql`(select "workOrderId" from "workOrderEvents" where kind = 'transfer' and facts = ${facts})`;
  await scrubColumn(tx, 'workOrders', 'description', sql`id in ${handedOver}`, scrub);
  await scrubColumn(tx, 'workOrderEvents', 'note', sql`"workOrderId" in ${handedOver}`, scrub);
  const onceTheirs = anyOf(isTheirs, sql`id in ${handedOver}`);
  await scrubLog(tx, allOf(loggedUnder('workOrder'), loggedAbout('workOrders', onceTheirs)), scrub);
}
