import { once } from 'node:events';
import { setTimeout as rest } from 'node:timers/promises';
import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Core } from '../../../kernel/app';
import type { Db, Row } from '../../../platform/db/database';
import { startThread } from '../../../platform/threads';
import { countReadings, readingsOf } from '../readings';
import type { Explanation } from './explain';
import { explain } from './explain';
import { LONG_CHARGE_READINGS, loadPrices } from './price-order';
import type { LongCharge, THREAD_TASKS, ThreadTask } from './thread-tasks';
import { packReadings } from './thread-tasks';

const READINGS_PER_PAGE = 2000;
const MAX_REST_MS = 20;

/** Reads a page at a time, and rests as long again, so that piles are answered in between. */
async function packedReadingsOf(db: Db, orderId: number, stopping?: AbortSignal): Promise<LongCharge['packed']> {
  const key = ['reportedAtMs', 'milliWh', 'powerW'] as const;
  const all = db.selectFrom('readings').selectAll().where('orderId', '=', orderId);
  const pages = key.reduce((query, column) => query.orderBy(column), all).limit(READINGS_PER_PAGE);
  const packed: LongCharge['packed'] = [];
  for (let next = pages; ; ) {
    const beganMs = performance.now();
    const page = await next.execute();
    const last = page.at(-1);
    if (!last) return packed;
    packed.push(packReadings(page));
    next = pages.where(
      sql<SqlBool>`("reportedAtMs", "milliWh", "powerW") > (${last.reportedAtMs}, ${last.milliWh}, ${last.powerW})`,
    );
    await rest(Math.min(performance.now() - beganMs, MAX_REST_MS), undefined, { signal: stopping });
  }
}

/** The task before this one. A long charge takes much memory, so only one is on a thread at a time. */
let earlier: Promise<unknown> = Promise.resolve();

/** Runs one of the pure tasks on an order with all its readings, without holding up this thread. */
export function onThread<Task extends ThreadTask>(
  task: Task,
  { db, zone }: Pick<Core, 'db' | 'zone'>,
  order: Row<'orders'>,
  stopping?: AbortSignal,
): Promise<ReturnType<(typeof THREAD_TASKS)[Task]>> {
  const running = earlier.then(async () => {
    const packed = await packedReadingsOf(db, order.id, stopping);
    const workerData: LongCharge = { task, order, packed, zone, prices: (await loadPrices(db, [order]))(order.pileId) };
    const thread = startThread('pricing-thread', { workerData, transferList: packed.map(({ buffer }) => buffer) });
    try {
      return (await once(thread, 'message', { signal: stopping }))[0];
    } finally {
      await thread.terminate();
    }
  });
  earlier = running.catch(() => {});
  return running;
}

/** What an order's page shows beyond its stored figures. */
export async function explainOrder(view: Pick<Core, 'db' | 'zone'>, order: Row<'orders'>): Promise<Explanation> {
  const { db, zone } = view;
  const count = (await countReadings(db, [order.id], LONG_CHARGE_READINGS + 1)).get(order.id) ?? 0;
  if (count > LONG_CHARGE_READINGS) return onThread('explain', view, order);
  return explain(order, await readingsOf(db, order.id), (await loadPrices(db, [order]))(order.pileId), zone);
}
