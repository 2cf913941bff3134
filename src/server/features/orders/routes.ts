import { endOrder, getOrder, listOrders, settleOrder } from '../../../contract/orders/orders';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inForceAt } from '../../kernel/dated';
import { maskPhonesIn } from '../../kernel/masking';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { followCharge } from '../piles/connectors';
import { versionsOf } from '../tariffs/versions';
import { explainOrder } from './detail';
import { orderPage } from './list';
import { priceOrder } from './pricing/price-order';
import { type NamedOrder, visibleOrders } from './queries';

async function findOrder(db: Db, actor: Actor, id: number): Promise<NamedOrder> {
  return found(await visibleOrders(db, actor).where('id', '=', id).executeTakeFirst());
}

function decision(actor: Actor, reason: string): Pick<Row<'orders'>, 'decidedBy' | 'decidedAtMs' | 'decisionReason'> {
  return { decidedBy: actor.name, decidedAtMs: Date.now(), decisionReason: maskPhonesIn(reason) };
}

export const orderRoutes: Route[] = [
  handlerRoute(listOrders, ({ db }, { input, actor, language }) => orderPage(db, actor, input, language)),

  handlerRoute(getOrder, async ({ db, zone }, { input, actor, language }) =>
    explainOrder(db, zone, await findOrder(db, actor, input.id), language),
  ),

  handlerRoute(
    endOrder,
    ({ zone }, { input: { id, reason }, actor, change }) =>
      change(async ({ tx, audit }) => {
        const order = await findOrder(tx, actor, id);
        if (order.endedBy !== null)
          throw new Refusal(409, 'orderEnded', { zh: '此订单已经结束', en: 'This order has already ended' });
        const ended = await priceOrder(tx, zone, order, { endedBy: 'operator', ...decision(actor, reason) });
        await followCharge(tx, order, 'stop', ended.endedAtMs ?? order.startedAtMs);
        audit({ subject: `#${id}`, detail: { reason, energyWh: ended.energyWh, amountFen: ended.amountFen } });
        return null;
      }),
    { touches: ['pile'] },
  ),

  handlerRoute(settleOrder, ({ zone }, { input: { id, reason, energyWh, tariffId }, actor, change }) =>
    change(async ({ tx, audit }) => {
      const order = await findOrder(tx, actor, id);
      if (order.status !== 'review')
        throw new Refusal(409, 'orderNotInReview', {
          zh: '只能核定待核定的订单',
          en: 'Only an order in review can be settled',
        });

      const version = tariffId
        ? referred('tariffId', inForceAt(await versionsOf(tx, tariffId), order.startedAtMs))
        : undefined;
      const settled = await priceOrder(tx, zone, order, {
        settledWh: energyWh ?? order.energyWh,
        tariffVersionId: version?.id ?? order.tariffVersionId,
        ...decision(actor, reason),
      });
      if (settled.status === 'review') {
        throw fieldRefusal('tariffId', 'noTariff', {
          zh: '此订单没有电价方案，请选择一个',
          en: 'This order has no tariff: choose one',
        });
      }
      const changes = {
        energyWh: { from: order.energyWh, to: settled.energyWh },
        amountFen: { from: order.amountFen, to: settled.amountFen },
      };
      audit({ subject: `#${id}`, detail: { reason, changes } });
      return null;
    }),
  ),
];
