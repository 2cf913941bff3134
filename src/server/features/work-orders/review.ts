import { HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Terms } from '../../../contract/clients/terms';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/work-orders/work-order-steps';
import type { EventFacts, Evidence } from '../../../contract/work-orders/work-orders';
import type { AcceptanceCheck } from '../../../contract/work-orders/work-steps';
import { COVERS, failedChecks } from '../../../contract/work-orders/work-steps';
import type { Actor } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import { allOf, among, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { checkInService } from '../piles/find';
import { installPile, movePile } from '../piles/sites';
import { notifyInstaller } from './dispatching';
import { termsOfWork } from './extras';
import { mountedAtMs } from './mounting';
import { checkSlot, demandPhotos } from './photos';
import { isOfInstaller } from './queries';
import { putOnSupply } from './shared-supply';
import type { Entry } from './store';
import { pileOfWorkOrder, readyFor, takeStep } from './store';
import { startWarranties } from './warranties';

type WorkOrder = Row<'workOrders'>;
type Acceptance = Given<typeof api.recordAcceptance>;

const TRIALS_SHOWN = 5;
/** An installer who has the key already may try the pile first, and record it afterwards. */
const TRIED_BEFORE_MS = 12 * HOUR_MS;

export async function evidenceOf(db: Db, order: WorkOrder, pile: Row<'piles'>): Promise<Evidence> {
  const mountedMs = await mountedAtMs(db, order, pile);
  const charges = await db
    .selectFrom('orders')
    .select(['id', 'startedAtMs', 'energyWh'])
    .where(allOf(equals('pileId', pile.id), equals('imported', 0)))
    .where('energyWh', '>', 0)
    .where('startedAtMs', '>=', Math.max(mountedMs - TRIED_BEFORE_MS, (order.dispatchedAtMs ?? 0) - MINUTE_MS))
    .where('startedAtMs', '<=', order.endedAtMs ?? Number.MAX_SAFE_INTEGER)
    .orderBy('startedAtMs', 'desc')
    .limit(TRIALS_SHOWN)
    .execute();
  return {
    lastSeenAt: isoOf(pile.lastSeenAtMs),
    trialCharges: charges.map((charge) => ({ ...charge, startedAt: isoOf(charge.startedAtMs) })),
  };
}

/** Why this person cannot review this work, whatever their role. */
export async function reviewObstacle(
  db: Db,
  actor: Actor,
  order: WorkOrder,
  { strictReview }: Terms,
): Promise<Text | undefined> {
  if (actor.firmId !== null && actor.firmId === order.firmId)
    return { zh: '安装商不能审核自己的工单', en: 'A firm cannot review its own work' };
  if (!strictReview) return undefined;
  const own = db
    .selectFrom('workOrderEvents')
    .select('id')
    .where('workOrderId', '=', order.id)
    .where('createdBy', '=', actor.name);
  if (!isOfInstaller(actor, order) && !(await own.where('kind', '=', 'install').executeTakeFirst())) return undefined;
  return {
    zh: '这次安装是你或你的部门做的，须由别人审核',
    en: 'You or your department did this installation, so someone else must review it',
  };
}

async function readyForReview(change: Change, id: number): Promise<[WorkOrder, Terms]> {
  const order = await readyFor(change, id, 'accept');
  const terms = await termsOfWork(change.tx, order);
  const obstacle = await reviewObstacle(change.tx, change.actor, order, terms);
  if (obstacle) throw new Refusal(403, 'ownWork', obstacle);
  return [order, terms];
}

async function sendBack(change: Change, order: WorkOrder, facts: EventFacts, note: Entry['note']): Promise<void> {
  await takeStep(change, order, 'reject', { values: { returns: order.returns + 1 }, facts, note });
  const text = {
    zh: `工单 ${order.id} 未通过审核，已退回整改`,
    en: `Work order ${order.id} failed its review, and is back with you`,
  };
  await notifyInstaller(change, order, { text, link: `/service/workOrders/${order.id}` });
}

export async function returnWork(change: Change, input: Given<typeof api.returnWork>): Promise<void> {
  const { id, returnedPhotos = [], returnedItems = [], note } = input;
  const [order, terms] = await readyForReview(change, id);
  for (const slot of returnedPhotos) checkSlot('returnedPhotos', terms, slot);
  await change.tx
    .updateTable('workOrderPhotos')
    .set({ isReturned: 1 })
    .where('workOrderId', '=', id)
    .where(among('slot', returnedPhotos))
    .execute();
  await sendBack(change, order, { returnedPhotos, returnedItems }, note);
}

/** Returns true if it passes on the reviewer's word alone. */
async function checkEvidence(
  db: Db,
  order: WorkOrder,
  pile: Row<'piles'>,
  { withoutEvidence, note }: Acceptance,
): Promise<true | undefined> {
  const { lastSeenAt, trialCharges } = await evidenceOf(db, order, pile);
  if (trialCharges.length) return undefined;
  if (withoutEvidence && note) return true;
  if (withoutEvidence)
    throw fieldRefusal('note', 'required', {
      zh: '请说明为何没有试充记录仍可通过',
      en: 'Say why it passes with no trial charge on record',
    });
  const text = lastSeenAt
    ? { zh: '平台没有收到此桩的试充记录', en: 'No trial charge of this pile has reached us' }
    : { zh: '此桩从未连上平台，也没有试充记录', en: 'This pile has never connected, and has no trial charge' };
  throw fieldRefusal('withoutEvidence', 'evidenceMissing', text, 409);
}

export async function recordAcceptance(change: Change, input: Acceptance): Promise<{ failed: AcceptanceCheck[] }> {
  const { tx, zone, atMs } = change;
  const { id, earthOhm, note } = input;
  const failed = failedChecks(input);
  const [order, terms] = await readyForReview(change, id);
  if (failed.length) return sendBack(change, order, { earthOhm, failed }, note).then(() => ({ failed }));

  const pile = await pileOfWorkOrder(tx, order);
  await demandPhotos(tx, id, terms);
  const withoutEvidence = terms.strictReview ? await checkEvidence(tx, order, pile, input) : undefined;
  await takeStep(change, order, 'accept', { facts: { earthOhm, failed, withoutEvidence }, note });
  checkInService(pile);
  if (pile.ownerId !== null && pile.ownerId !== order.ownerId) {
    throw new Refusal(409, 'pileOfAnotherOwner', {
      zh: '此桩现在属于另一位车主',
      en: 'This pile now belongs to another owner',
    });
  }
  const { ownerId, regionCode, address, clientId } = order;
  const site = { workOrderId: id, ownerId, regionCode, address };
  // A firm only builds. The pile is looked after by the department that sent it.
  const departmentId = (order.firmId && order.managingDepartmentId) || order.departmentId;
  await (order.kind === 'move'
    ? movePile(change, pile, site, input)
    : installPile(change, pile, site, { departmentId, mountedAtMs: await mountedAtMs(tx, order, pile) }));
  // A move has just taken it off whatever supply it was on.
  if (order.kind === 'move') await putOnSupply(change, order, pile.id);
  await startWarranties(
    tx,
    zone,
    { pileId: pile.id, clientId, workOrderId: id, fromMs: atMs },
    order.kind === 'move' ? ['works'] : COVERS,
  );
  return { failed };
}
