import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/orders/orders';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, Refusal, referred } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { inferConnectorStatus } from '../piles/connectors';
import { pileOf } from '../piles/find';
import { versionAt, versionsOf } from '../tariffs/versions';
import { priceOrder } from './pricing/price-order';
import { findOrder } from './queries';

/** Who decided what an order's pile had left open, when and why. */
export function decision(
  { actor, atMs }: Change,
  reason: string,
): Pick<Row<'orders'>, 'decidedBy' | 'decidedAtMs' | 'decisionReason'> {
  return { decidedBy: actor.name, decidedAtMs: atMs, decisionReason: withoutIdNumbers(reason) };
}

/** Ends an order whose pile will not report its stop. */
export async function endOrder(change: Change, { id, reason }: Given<typeof api.endOrder>): Promise<void> {
  const { tx, actor, zone } = change;
  const order = await findOrder(tx, actor, id);
  if (order.endedBy !== null)
    throw new Refusal(409, 'orderEnded', { zh: '此订单已经结束', en: 'This order has already ended' });
  const ended = await priceOrder(tx, zone, order, { endedBy: 'operator', ...decision(change, reason) });
  // A connected pile says itself what it is doing, and ending its order here does not stop it.
  if ((await pileOf(tx, order.pileId)).linkId === null)
    await inferConnectorStatus(tx, order, 'stop', ended.endedAtMs ?? order.startedAtMs);
  change.audit({ subject: `#${id}`, detail: { reason, energyWh: ended.energyWh, amountFen: ended.amountFen } });
}

/** Bills an order in review, with its measured energy and its own tariff unless others are given. */
export async function settleOrder(
  change: Change,
  { id, reason, energyWh, tariffId }: Given<typeof api.settleOrder>,
): Promise<void> {
  const { tx, actor, zone } = change;
  const order = await findOrder(tx, actor, id);
  if (order.status !== 'review') {
    throw new Refusal(409, 'orderNotInReview', {
      zh: '只能核定待核定的订单',
      en: 'Only an order in review can be settled',
    });
  }
  const version = tariffId
    ? referred('tariffId', versionAt(await versionsOf(tx, tariffId), order.startedAtMs))
    : undefined;
  const settled = await priceOrder(tx, zone, order, {
    settledWh: energyWh ?? order.energyWh,
    tariffVersionId: version?.id ?? order.tariffVersionId,
    ...decision(change, reason),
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
  change.audit({ subject: `#${id}`, detail: { reason, changes } });
}
