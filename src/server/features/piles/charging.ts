import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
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

/** An open order's last known power no longer holds once its pile is offline, or has since said that it is not charging. */
export const livePowerW = sql<number | null>`case
  when orders."endedBy" is not null then null
  when (select own."linkId" from piles as own where own.id = orders."pileId") is null then null
  else case coalesce((
    select status from connectors where "pileId" = orders."pileId" and number = orders.connector
    and connectors."reportedAtMs" >= coalesce((select max("reportedAtMs") from readings where "orderId" = orders.id), 0)
  ), 'charging') when 'charging' then orders."powerW" when 'paused' then 0 end end`;

/** Online, with no car plugged in and no charge open. */
export const isIdle = sql<SqlBool>`(piles."linkId" is not null and piles.status = 'available'
  and not exists (select 1 from orders where orders."pileId" = piles.id and orders."endedBy" is null))`;

export function latestOrderOf(db: Db, pileId: number): Promise<Row<'orders'> | undefined> {
  const own = db.selectFrom('orders').selectAll().where('pileId', '=', pileId);
  return own.orderBy('startedAtMs', 'desc').orderBy('id', 'desc').limit(1).executeTakeFirst();
}
