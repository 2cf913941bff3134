import { type SqlBool, sql } from 'kysely';
import { SYSTEM } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import { insertRows } from '../../../platform/db/bulk-writes';
import type { Db, Row } from '../../../platform/db/database';
import { NO_PILES } from '../../../platform/db/group-commit';
import { workOutEdits } from '../../orders/pricing/price-order';
import { versionAt, versionsOf } from '../../tariffs/versions';
import { choiceOf, coveredBy } from './request';

type Order = Row<'orders'>;
type Repricing = Row<'repricings'>;
type Item = Omit<Row<'repricingItems'>, 'id'>;

const ORDERS_PER_STEP = 100;
/** Piles wait while a step prices, so it stops at about this many readings. */
export const READINGS_PER_STEP = 2000;
/** Stands for the mended version, which is stored only when the repricing starts. */
const DRAFT = -1;

/** A new tariff would not change what such an order costs. */
export function isKept({ settledFen, refundedAtMs }: Order): boolean {
  return settledFen !== null || refundedAtMs !== null;
}

function nextOrders(db: Db, repricing: Repricing): Promise<Order[]> {
  const { reachedMs, reachedOrderId } = repricing;
  const covered = db
    .selectFrom('orders')
    .selectAll()
    .where(coveredBy(repricing))
    .orderBy('startedAtMs')
    .orderBy('id')
    .limit(ORDERS_PER_STEP);
  const isLater = sql<SqlBool>`"startedAtMs" >= ${reachedMs} and ("startedAtMs" > ${reachedMs} or id > ${reachedOrderId})`;
  return (reachedMs === null ? covered : covered.where(isLater)).execute();
}

/** Prices as many of these orders as one step may, and returns those with the items of the ones that change. */
async function examine(
  db: Db,
  zone: string,
  repricing: Repricing,
  orders: Order[],
): Promise<{ examined: Order[]; items: Item[] }> {
  const { mend } = choiceOf(repricing);
  const versions = await versionsOf(db, repricing.toTariffId);
  const edits = orders
    .filter((order) => !isKept(order))
    .map((order) => ({
      order,
      facts: { tariffVersionId: mend ? DRAFT : (versionAt(versions, order.startedAtMs)?.id ?? order.tariffVersionId) },
    }))
    .filter(({ order, facts }) => facts.tariffVersionId !== order.tariffVersionId);
  const drafts = mend ? [{ id: DRAFT, tariffId: DRAFT, fromMs: 0, rates: mend.rates }] : [];
  const { priced, long } = await workOutEdits(db, zone, edits, READINGS_PER_STEP, drafts);

  const firstLeft = priced.find(({ order, workedOut }) => !workedOut && !long.includes(order.id));
  const items = priced.slice(0, firstLeft && priced.indexOf(firstLeft)).map(({ order, facts, workedOut }): Item => {
    const isBilled = order.status !== 'charging' && !!workedOut;
    return {
      repricingId: repricing.id,
      orderId: order.id,
      energyWh: order.energyWh,
      beforeFen: isBilled ? order.amountFen : null,
      afterFen: isBilled ? (workedOut.figures.amountFen ?? null) : null,
      beforeVersionId: order.tariffVersionId,
      afterVersionId: mend ? null : (facts.tariffVersionId ?? null),
      outcome: 'waiting',
    };
  });
  return { examined: orders.slice(0, firstLeft && orders.indexOf(firstLeft.order)), items };
}

/** Takes a preview one step further. It prices outside any transaction, and stores its place with what it found. */
export async function previewStep(
  { reader, zone, change }: Pick<App, 'reader' | 'zone' | 'change'>,
  repricing: Repricing,
): Promise<void> {
  const orders = await nextOrders(reader, repricing);
  const { examined, items } = await examine(reader, zone, repricing, orders);
  const last = examined.at(-1);
  await change(
    SYSTEM,
    async ({ tx }) => {
      // Claimed first: the request that began the preview and the leader's job may both have taken this step.
      const claimed = await tx
        .updateTable('repricings')
        .set({
          status: orders.length < ORDERS_PER_STEP && examined.length === orders.length ? 'previewed' : 'previewing',
          examined: repricing.examined + examined.length,
          kept: repricing.kept + examined.filter(isKept).length,
          reachedMs: last?.startedAtMs ?? repricing.reachedMs,
          reachedOrderId: last?.id ?? repricing.reachedOrderId,
        })
        .where('id', '=', repricing.id)
        .where('status', '=', 'previewing')
        .where('examined', '=', repricing.examined)
        .returning('id')
        .executeTakeFirst();
      if (claimed) await insertRows(tx, 'repricingItems', items);
    },
    { ...NO_PILES, chore: 'repricing', isStep: true },
  );
}
