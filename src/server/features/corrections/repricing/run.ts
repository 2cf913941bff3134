import { SYSTEM } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import { amongMany } from '../../../platform/db/bulk-rows';
import { updateRows } from '../../../platform/db/bulk-writes';
import type { Row } from '../../../platform/db/database';
import { ordersById } from '../../orders/find';
import { workOutEdits } from '../../orders/pricing/price-order';
import { saveOrders } from '../../orders/pricing/save-orders';
import { mendVersion } from '../../tariffs/mend';
import { addToHistory, figuresOf } from '../history';
import { isKept, READINGS_PER_STEP } from './preview';
import { choiceOf } from './request';

type Repricing = Row<'repricings'>;
type Item = Row<'repricingItems'>;

const ORDERS_PER_STEP = 50;

/** Sets a previewed repricing running, and stores the version that it mends. */
export async function beginRun(change: Change, id: number): Promise<void> {
  const stored = change.tx.updateTable('repricings').where('id', '=', id);
  const repricing = await stored
    .set({ status: 'running', isConfirmed: 1 })
    .where('status', '=', 'previewed')
    .returningAll()
    .executeTakeFirst();
  const mend = repricing && choiceOf(repricing).mend;
  if (!mend) return;
  const asAsker = change.as({ actor: { ...change.actor, name: repricing.createdBy } });
  await stored.set({ mendedVersionId: await mendVersion(asAsker, mend.versionId, mend.rates) }).execute();
}

function isAsPreviewed(order: Row<'orders'>, { beforeFen, beforeVersionId, energyWh }: Item): boolean {
  if (isKept(order) || order.tariffVersionId !== beforeVersionId) return false;
  return beforeFen === null || (order.amountFen === beforeFen && order.energyWh === energyWh);
}

async function applyItems(change: Change, repricing: Repricing, itemIds: number[]): Promise<void> {
  const { tx, zone } = change;
  const waiting = await tx
    .selectFrom('repricingItems')
    .selectAll()
    .where(amongMany(tx, 'id', itemIds))
    .where('outcome', '=', 'waiting')
    .execute();
  const items = new Map(waiting.map((item) => [item.orderId, item]));
  const itemOf = ({ id }: Row<'orders'>): Item => items.get(id) as Item;
  const orders = await ordersById(tx, [...items.keys()]);
  const edits = orders
    .filter((order) => isAsPreviewed(order, itemOf(order)))
    .map((order) => ({ order, facts: { tariffVersionId: itemOf(order).afterVersionId ?? repricing.mendedVersionId } }));
  const { priced, long } = await workOutEdits(tx, zone, edits, READINGS_PER_STEP);
  // A long charge is left stale, for the pricing thread. The others past the budget wait for the next step.
  const due = priced.filter(({ order, workedOut }) => workedOut || long.includes(order.id));
  const saved = await saveOrders(tx, due);

  const changes = due.map(({ order }, index) => ({
    orderId: order.id,
    before: figuresOf(order),
    after: figuresOf(saved[index] ?? order),
  }));
  await addToHistory(change, { kind: 'repricing', reason: repricing.reason, createdBy: repricing.createdBy }, changes);
  await updateRows(
    tx,
    'repricingItems',
    ['id'],
    ['outcome'],
    [
      ...due.map(({ order }) => ({ id: itemOf(order).id, outcome: 'done' as const })),
      ...orders
        .filter((order) => !isAsPreviewed(order, itemOf(order)))
        .map((order) => ({ id: itemOf(order).id, outcome: 'skipped' as const })),
    ],
  );
}

/** Reprices a few more orders, under their own piles' locks. Each is marked in the same commit, so a restart loses none. */
export async function runStep({ db, change }: Pick<App, 'db' | 'change'>, repricing: Repricing): Promise<void> {
  const next = await db
    .selectFrom('repricingItems')
    .innerJoin('orders', 'orders.id', 'orderId')
    .select(['repricingItems.id', 'pileId'])
    .where('repricingId', '=', repricing.id)
    .where('outcome', '=', 'waiting')
    .orderBy('repricingItems.id')
    .limit(ORDERS_PER_STEP)
    .execute();
  await change(
    SYSTEM,
    async (step) => {
      if (next.length)
        await applyItems(
          step,
          repricing,
          next.map(({ id }) => id),
        );
      else await step.tx.updateTable('repricings').set({ status: 'done' }).where('id', '=', repricing.id).execute();
    },
    { chore: 'repricing', isStep: true, piles: () => next.map(({ pileId }) => pileId) },
  );
}
