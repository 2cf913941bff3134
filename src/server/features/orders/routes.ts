import { endOrder, getOrder, listOrders, settleOrder } from '../../../contract/orders/orders';
import { type Route, route } from '../../http/route';
import { maskPhonesIn } from '../../kernel/masking';
import { referred } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import type { Caller } from '../accounts/rights';
import { followCharge } from '../piles/connectors';
import { inForceAt, versionsOf } from '../piles/dated';
import { explainOrder } from './detail';
import { orderPage } from './list';
import { priceOrder } from './pricing/price-order';
import { type NamedOrder, visibleOrders } from './queries';

async function findOrder(db: Db, caller: Caller, id: number): Promise<NamedOrder> {
  return found(await visibleOrders(db, caller).where('id', '=', id).executeTakeFirst());
}

function decision(caller: Caller, reason: string): Pick<Row<'orders'>, 'decidedBy' | 'decidedAtMs' | 'decisionReason'> {
  return { decidedBy: caller.username, decidedAtMs: Date.now(), decisionReason: maskPhonesIn(reason) };
}

export const orderRoutes: Route[] = [
  route(listOrders, ({ db }, { input, caller, language }) => orderPage(db, caller, input, language)),

  route(getOrder, async ({ db, zone }, { input, caller, language }) =>
    explainOrder(db, zone, await findOrder(db, caller, input.id), language),
  ),

  route(
    endOrder,
    ({ zone }, { input: { id, reason }, caller, change }) =>
      change(async ({ tx, note }) => {
        const order = await findOrder(tx, caller, id);
        if (order.endedBy !== null)
          throw new Refusal(409, { zh: '此订单已经结束', en: 'This order has already ended' });
        const ended = await priceOrder(tx, zone, order, { endedBy: 'operator', ...decision(caller, reason) });
        await followCharge(tx, order, 'stop', ended.endedAtMs ?? order.startedAtMs);
        note({ subject: `#${id}`, detail: { reason, energyWh: ended.energyWh, amountFen: ended.amountFen } });
        return null;
      }),
    { touches: ['pile'] },
  ),

  route(settleOrder, ({ zone }, { input: { id, reason, energyWh, tariffId }, caller, change }) =>
    change(async ({ tx, note }) => {
      const order = await findOrder(tx, caller, id);
      if (order.status !== 'review')
        throw new Refusal(409, { zh: '只能核定待核定的订单', en: 'Only an order in review can be settled' });

      const version = tariffId
        ? referred('tariffId', inForceAt(await versionsOf(tx, tariffId), order.startedAtMs))
        : undefined;
      const settled = await priceOrder(tx, zone, order, {
        settledWh: energyWh ?? order.energyWh,
        tariffVersionId: version?.id ?? order.tariffVersionId,
        ...decision(caller, reason),
      });
      if (settled.status === 'review') {
        throw fieldRefusal('tariffId', {
          zh: '此订单没有电价方案，请选择一个',
          en: 'This order has no tariff: choose one',
        });
      }
      const changes = {
        energyWh: { from: order.energyWh, to: settled.energyWh },
        amountFen: { from: order.amountFen, to: settled.amountFen },
      };
      note({ subject: `#${id}`, detail: { reason, changes } });
      return null;
    }),
  ),
];
