import { dayOf } from '../../../calendar/business-time';
import type { WorkOrderDetail } from '../../../contract/work-orders/work-orders';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import type { View } from '../../kernel/view';
import type { Row } from '../../platform/db/database';
import { fileUrl } from '../files/store';
import { electriciansOf } from '../firms/electricians';
import { isOwnJob } from './contact';
import { extrasOf, termsOfWork } from './extras';
import { hasUnusedKey } from './new-key';
import { missingPhotos } from './photos';
import { showWorkOrder } from './queries';
import { evidenceOf, reviewObstacle } from './review';
import { findWorkOrder } from './store';
import { latestWarranties, warrantyHistory } from './warranties';

const metres = (lengthCm: number | null): number | null => (lengthCm === null ? null : lengthCm / 100);

export async function getWorkOrder({ db, actor, zone, language }: View, workOrderId: number): Promise<WorkOrderDetail> {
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
  const { parking, supply, cover, coveredUntil, gridAccount, dealer, deviceModel } = order;
  const terms = await termsOfWork(db, order);
  const staff = order.stage === 'install' && actor.clientId === null ? await electriciansOf(db, order.firmId) : [];
  const obstacle = order.stage === 'acceptance' ? await reviewObstacle(db, actor, order, terms) : undefined;
  return {
    ...showWorkOrder(order),
    parking,
    supply,
    cover,
    coveredUntil,
    dealer,
    deviceModel,
    terms,
    managingDepartmentName: (await findRecord(db, 'departments', order.managingDepartmentId ?? 0))?.name ?? null,
    supplyName: (await findRecord(db, 'supplies', order.supplyId ?? 0))?.name ?? null,
    phase: order.supplyId ? order.phase : null,
    carModel: car?.model ?? null,
    extras: extrasOf(order),
    missingPhotos: order.endedAtMs === null ? await missingPhotos(db, order.id, terms) : [],
    evidence: pile && order.kind !== 'repair' && order.stage !== 'cancelled' ? await evidenceOf(db, order, pile) : null,
    electricians: staff.map((each) => ({ ...each, isCertified: each.validUntil >= dayOf(Date.now(), zone) })),
    isOwnJob: isOwnJob(actor, order),
    reviewObstacle: obstacle?.[language] ?? null,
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
    photos: photos.map((photo) => ({ ...photo, url: fileUrl(photo.fileId), isReturned: !!photo.isReturned })),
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
