import type { Given } from '../../../contract/kernel/endpoint';
import type { Text } from '../../../contract/kernel/text';
import type * as api from '../../../contract/piles/pile-life';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, type Refusal } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { chosenOwner } from '../owners/queries';
import { checkNotCharging } from './charging';
import { checkInService, namedPile } from './find';
import { type Handover, handOver, ordersStarted, ownershipsOf } from './handover';
import { hintListsThatShowPiles } from './hints';
import { type ClosingReading, checkClosingReading } from './meter';

const badTime = (text: Text, status?: number): Refusal => fieldRefusal('effectiveAt', 'impossibleDate', text, status);

/** Refuses a time for a handover that cannot be right. `earlier` are the pile's records before it, oldest first. */
export async function checkHandoverTime(
  { tx, atMs }: Change,
  pileId: number,
  earlier: Row<'ownerships'>[],
  fromMs: number,
): Promise<void> {
  if (fromMs > atMs) throw badTime({ zh: '不能晚于现在', en: 'Cannot be in the future' });
  // A first holder also covers the time before the pile was registered, so that date sets no limit.
  if (earlier.some((held, index) => held.fromMs > fromMs && (index > 0 || held.isRetirement))) {
    throw badTime({ zh: '不能早于上一次产权变更', en: 'Cannot be before the last change of owner' }, 409);
  }
  const running = await tx
    .selectFrom('orders')
    .select('id')
    .where('pileId', '=', pileId)
    .where('startedAtMs', '<', fromMs)
    .where((eb) => eb('endedAtMs', '>', fromMs).or('endedBy', 'is', null))
    .executeTakeFirst();
  if (!running) return;
  throw badTime(
    { zh: `那时此桩正在充电（订单 ${running.id}）`, en: `The pile was charging then (order ${running.id})` },
    409,
  );
}

/** Money that has changed hands is moved only by a correction, which takes its own permission. */
async function checkBackdating(change: Change, pileId: number, fromMs: number): Promise<void> {
  const earlier = await ownershipsOf(change.tx, pileId);
  await checkHandoverTime(change, pileId, earlier, fromMs);
  const orders = await ordersStarted(change.tx, pileId, fromMs);
  const paid = orders.find(({ paidFen, refundedAtMs }) => paidFen !== 0 || refundedAtMs !== null);
  if (!paid) return;
  const text = {
    zh: `此后已有邻居付过款（订单 ${paid.id}）。请先按现在的时间办理，再在履历中更正时间`,
    en: `A guest has paid for a later charge (order ${paid.id}). Record it as of now, then correct its date in the timeline`,
  };
  throw badTime(text, 409);
}

/** Transfers or retires a pile, now or as of a past time. */
async function changeHolder(change: Change, pile: Row<'piles'>, handover: Handover & ClosingReading): Promise<void> {
  const { tx, atMs } = change;
  await checkNotCharging(tx, pile.id);
  const { fromMs } = handover;
  if (fromMs !== undefined) await checkBackdating(change, pile.id, fromMs);
  await checkClosingReading(change.as({ atMs: fromMs ?? atMs }), pile.id, handover);
  await handOver(change, pile.id, { ...handover, fromMs: fromMs && Math.min(fromMs, effectiveNow(atMs)) });
  // A new version refuses an edit form that was opened earlier, and would give the pile back to the seller.
  await tx
    .updateTable('piles')
    .set({ version: pile.version + 1 })
    .where('id', '=', pile.id)
    .execute();
  hintListsThatShowPiles(change);
  if (fromMs !== undefined)
    await change.emit('holderBackdated', { pile, orders: await ordersStarted(tx, pile.id, fromMs) });
}

const instantOf = (iso: string | undefined): number | undefined => (iso === undefined ? undefined : Date.parse(iso));

export async function transferPile(change: Change, input: Given<typeof api.transferPile>): Promise<void> {
  const { tx, actor } = change;
  const { code, toOwnerId, effectiveAt, closingWh, allowOddReading, reason } = input;
  const pile = await namedPile(tx, actor, 'code', code);
  await chosenOwner(tx, actor, 'toOwnerId', toOwnerId);
  if (pile.ownerId === toOwnerId) {
    throw fieldRefusal(
      'toOwnerId',
      'sameOwner',
      { zh: '此桩已属于这位车主', en: 'This owner already has the pile' },
      409,
    );
  }
  const record = {
    closingWh,
    allowOddReading,
    reason: reason && withoutIdNumbers(reason),
    fromMs: instantOf(effectiveAt),
  };
  await changeHolder(change, pile, { ...record, ownerId: toOwnerId });
  const changes = { ownerId: { from: pile.ownerId, to: toOwnerId } };
  change.audit({ subject: pile.code, detail: { changes, effectiveAt } });
}

export async function retirePile(change: Change, input: Given<typeof api.retirePile>): Promise<void> {
  const { code, effectiveAt, closingWh, allowOddReading, reason } = input;
  const pile = await namedPile(change.tx, change.actor, 'code', code);
  checkInService(pile);
  await change.emit('pileRetired', { pileId: pile.id });
  const record = { closingWh, allowOddReading, reason: withoutIdNumbers(reason), fromMs: instantOf(effectiveAt) };
  await changeHolder(change, pile, { ...record, ownerId: null, isRetirement: true });
  change.audit({ subject: pile.code, detail: { reason: record.reason, effectiveAt } });
}
