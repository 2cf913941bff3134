import { Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';

/** The charges in progress on a pile: at most one per connector. */
export function openOrdersOf(db: Db, pileId: number): Promise<Row<'orders'>[]> {
  return db.selectFrom('orders').selectAll().where('pileId', '=', pileId).where('endedBy', 'is', null).execute();
}

export async function checkNotCharging(db: Db, pileId: number): Promise<void> {
  const [open] = await openOrdersOf(db, pileId);
  if (!open) return;
  throw new Refusal(409, 'charging', {
    zh: `此桩正在充电（订单 ${open.id}），请等充电结束，或先结束该订单`,
    en: `This pile is charging (order ${open.id}). Wait until it has finished, or end that order first`,
  });
}
