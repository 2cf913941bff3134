import { sql } from 'kysely';
import type * as api from '../../../../contract/corrections/repricing';
import type { Repricing, RepricingItem } from '../../../../contract/corrections/repricing';
import type { Given } from '../../../../contract/kernel/endpoint';
import { type Actor, seesEverything } from '../../../kernel/actor';
import type { Page } from '../../../kernel/lists';
import { isoOf, paginate } from '../../../kernel/lists';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { allOf, equals } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { lastClosedMonth } from '../effect';
import { choiceOf } from './request';

/** Its totals are over the departments of the one who asked, so it is seen by those who see the same, or everything. */
export function visibleRepricings(db: Db, actor: Actor) {
  return db
    .selectFrom('repricings')
    .selectAll()
    .where(allOf(seesEverything(actor) ? undefined : equals('scope', JSON.stringify(actor.scope))));
}

async function showRepricing(db: Db, row: Row<'repricings'>): Promise<Repricing> {
  const sum = (term: string) => sql<number>`coalesce(sum(${sql.raw(term)}), 0)`;
  const { done, skipped, ...totals } = await db
    .selectFrom('repricingItems')
    .select([
      sql<number>`count(*)`.as('orders'),
      sum('"beforeFen"').as('beforeFen'),
      sum('"afterFen"').as('afterFen'),
      sum(`case outcome when 'done' then 1 else 0 end`).as('done'),
      sum(`case outcome when 'skipped' then 1 else 0 end`).as('skipped'),
    ])
    .where('repricingId', '=', row.id)
    .executeTakeFirstOrThrow();
  const { from, to, mend } = choiceOf(row);
  return {
    ...row,
    ...JSON.parse(row.names),
    ...(row.status === 'previewing' ? { orders: null, beforeFen: null, afterFen: null } : totals),
    from,
    to,
    done,
    skipped,
    mendsPrices: !!mend,
    by: row.createdBy,
    at: isoOf(row.createdAtMs),
  };
}

export async function getRepricing({ db, actor }: Pick<View, 'db' | 'actor'>, id: number): Promise<Repricing> {
  return showRepricing(db, found(await visibleRepricings(db, actor).where('id', '=', id).executeTakeFirst()));
}

export async function listRepricings(
  { db, actor }: View,
  input: Given<typeof api.listRepricings>,
): Promise<Page<Repricing>> {
  const started = visibleRepricings(db, actor).where('isConfirmed', '=', 1);
  const { list, total } = await paginate(started, input, { newestFirst: ['id'], show: (row) => row });
  return { total, list: await Promise.all(list.map((row) => showRepricing(db, row))) };
}

export async function listRepricingItems(
  { db, actor }: View,
  input: Given<typeof api.listRepricingItems>,
): Promise<Page<RepricingItem>> {
  const lastClosed = await lastClosedMonth(db);
  const items = db
    .selectFrom('repricingItems as item')
    .innerJoin('orders', 'orders.id', 'item.orderId')
    .innerJoin('piles', 'piles.id', 'orders.pileId')
    .leftJoin('owners', 'owners.id', 'orders.payerId')
    .select(['orders.id', 'piles.code as pileCode', 'owners.name as payerName', 'startedAtMs', 'day', 'paidFen'])
    .select(['item.energyWh', 'beforeFen', 'afterFen', 'outcome'])
    .where(allOf(mayRead.orders(actor), equals('repricingId', input.repricingId), equals('outcome', input.outcome)));
  return paginate(items, input, {
    newestFirst: ['item.id'],
    show: (row) => ({
      ...row,
      startedAt: isoOf(row.startedAtMs),
      isClosed: row.beforeFen !== row.afterFen && row.day.slice(0, 'YYYY-MM'.length) <= lastClosed,
    }),
  });
}
