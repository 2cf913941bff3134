import type { Text } from '../../../contract/kernel/text';
import { effectiveNow } from '../../kernel/dated';
import { fieldRefusal, type Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { rejudge } from '../orders/rejudge';
import { checkNotCharging } from './find';
import { type Handover, handOver } from './handover';

const badTime = (text: Text, status?: number): Refusal => fieldRefusal('effectiveAt', 'impossibleDate', text, status);

/** The orders that a change dated `fromMs` takes from the present holder. Refuses a time that cannot be right. */
async function ordersSince(tx: Db, pileId: number, fromMs: number): Promise<Row<'orders'>[]> {
  if (fromMs > Date.now()) throw badTime({ zh: '不能晚于现在', en: 'Cannot be in the future' });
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
export async function changeHolder(tx: Db, zone: string, pile: Row<'piles'>, handover: Handover): Promise<void> {
  await checkNotCharging(tx, pile.id);
  const { fromMs } = handover;
  const affected = fromMs === undefined ? [] : await ordersSince(tx, pile.id, fromMs);
  await handOver(tx, pile.id, { ...handover, fromMs: fromMs && Math.min(fromMs, effectiveNow()) });
  // So that an edit begun before this cannot give the pile back to the seller.
  await tx
    .updateTable('piles')
    .set({ version: pile.version + 1 })
    .where('id', '=', pile.id)
    .execute();
  await rejudge(tx, zone, pile, affected);
}
