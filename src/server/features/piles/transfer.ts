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
import { type Handover, handOver } from './handover';
import { hintListsThatShowPiles } from './hints';

const badTime = (text: Text, status?: number): Refusal => fieldRefusal('effectiveAt', 'impossibleDate', text, status);

/** The orders that a change dated `fromMs` takes from the present holder. Refuses a time that cannot be right. */
async function ordersSince({ tx, atMs }: Change, pileId: number, fromMs: number): Promise<Row<'orders'>[]> {
  if (fromMs > atMs) throw badTime({ zh: '不能晚于现在', en: 'Cannot be in the future' });
  const later = tx.selectFrom('ownerships').select('id').where('pileId', '=', pileId).where('fromMs', '>', fromMs);
  if (await later.executeTakeFirst()) {
    throw badTime({ zh: '不能早于上一次产权变更', en: 'Cannot be before the last change of owner' }, 409);
  }

  const orders = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('endedAtMs', '>', fromMs)
    .execute();
  const running = orders.find(({ startedAtMs }) => startedAtMs < fromMs);
  if (running) {
    throw badTime(
      { zh: `那时此桩正在充电（订单 ${running.id}）`, en: `The pile was charging then (order ${running.id})` },
      409,
    );
  }
  const paid = orders.find(({ paidFen, refundedAtMs }) => paidFen !== 0 || refundedAtMs !== null);
  if (paid) {
    throw badTime(
      { zh: `此后已有邻居付过款（订单 ${paid.id}）`, en: `A guest has paid for a later charge (order ${paid.id})` },
      409,
    );
  }
  return orders;
}

/** Transfers or retires a pile, now or as of a past time. */
async function changeHolder(change: Change, pile: Row<'piles'>, handover: Handover): Promise<void> {
  const { tx, atMs } = change;
  await checkNotCharging(tx, pile.id);
  const { fromMs } = handover;
  const affected = fromMs === undefined ? [] : await ordersSince(change, pile.id, fromMs);
  await handOver(change, pile.id, { ...handover, fromMs: fromMs && Math.min(fromMs, effectiveNow(atMs)) });
  // A new version refuses an edit form that was opened earlier, and would give the pile back to the seller.
  await tx
    .updateTable('piles')
    .set({ version: pile.version + 1 })
    .where('id', '=', pile.id)
    .execute();
  hintListsThatShowPiles(change);
  if (affected.length) await change.emit('holderBackdated', { pile, orders: affected });
}

const instantOf = (iso: string | undefined): number | undefined => (iso === undefined ? undefined : Date.parse(iso));

export async function transferPile(change: Change, input: Given<typeof api.transferPile>): Promise<void> {
  const { tx, actor } = change;
  const { code, toOwnerId, effectiveAt, closingWh, reason } = input;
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
  const record = { closingWh, reason: reason && withoutIdNumbers(reason), fromMs: instantOf(effectiveAt) };
  await changeHolder(change, pile, { ...record, ownerId: toOwnerId });
  const changes = { ownerId: { from: pile.ownerId, to: toOwnerId } };
  change.audit({ subject: pile.code, detail: { changes, effectiveAt } });
}

export async function retirePile(change: Change, input: Given<typeof api.retirePile>): Promise<void> {
  const { code, effectiveAt, closingWh, reason } = input;
  const pile = await namedPile(change.tx, change.actor, 'code', code);
  checkInService(pile);
  await change.emit('pileRetired', { pileId: pile.id });
  const record = { closingWh, reason: withoutIdNumbers(reason), fromMs: instantOf(effectiveAt) };
  await changeHolder(change, pile, { ...record, ownerId: null, isRetirement: true });
  change.audit({ subject: pile.code, detail: { reason: record.reason, effectiveAt } });
}
