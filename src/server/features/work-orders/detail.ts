import type { WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import type { View } from '../../kernel/view';
import type { Row } from '../../platform/db/database';
import { fileUrl } from '../files/store';
import { hasUnusedKey } from './new-key';
import { showWorkOrder } from './queries';
import { findWorkOrder } from './store';
import { latestWarranties, warrantyHistory } from './warranties';

const metres = (lengthCm: number | null): number | null => (lengthCm === null ? null : lengthCm / 100);

export async function getWorkOrder({ db, actor, zone }: View, workOrderId: number): Promise<WorkOrderDetail> {
  const order = await findWorkOrder(db, actor, workOrderId);
  const car = order.carId === null ? undefined : await findRecord(db, 'cars', order.carId);
  const pile = order.pileId === null ? undefined : await findRecord(db, 'piles', order.pileId);
  const events = await db
    .selectFrom('workOrderEvents')
    .selectAll()
    .where('workOrderId', '=', order.id)
    .orderBy('id')
    .execute();
  const photos = await db
    .selectFrom('workOrderPhotos')
    .selectAll()
    .where('workOrderId', '=', order.id)
    .orderBy('id')
    .execute();
  const { parking, supply, cover, coveredUntil, gridAccount } = order;
  return {
    ...showWorkOrder(order),
    parking,
    supply,
    cover,
    coveredUntil,
    vin: car?.vin ?? null,
    plate: car?.plate ?? null,
    hasConsent: !!order.hasConsent,
    surveyedM: metres(order.surveyedCm),
    laidM: metres(order.laidCm),
    gridAccount: gridAccount && `****${gridAccount.length > 8 ? gridAccount.slice(-4) : ''}`,
    protocol: pile?.protocol ?? null,
    ratedKw: pile ? pile.ratedW / 1000 : null,
    pileOnline: !!pile?.linkId,
    canRenewKey: !!pile && (await hasUnusedKey(db, order, pile)),
    warranties: pile ? latestWarranties(await warrantyHistory(db, zone, pile)) : [],
    photos: photos.map(({ id, stage, fileId }) => ({ id, stage, url: fileUrl(fileId) })),
    events: events.map(({ id, kind, facts, note, createdBy, atMs }) => ({
      id,
      kind,
      facts: JSON.parse(facts),
      note,
      by: createdBy,
      at: isoOf(atMs),
    })),
  };
}

/** The whole phone and address of a work order's site. The reason is logged. */
export function revealSite(
  { tx, actor, audit }: Change,
  { id, reason }: { id: number; reason: string },
): Promise<Row<'workOrders'>> {
  audit({ subject: `#${id}`, detail: { reason } });
  return findWorkOrder(tx, actor, id);
}
