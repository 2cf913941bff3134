import type * as api from '../../../contract/corrections/corrections';
import type { Effect } from '../../../contract/corrections/effect';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import type { OrderFlag } from '../../../contract/orders/order-flags';
import { deliverableMilliWh } from '../../../pricing/chain';
import type { ShareTerms } from '../../../pricing/sharing';
import type { Change } from '../../kernel/change';
import { inForceAt } from '../../kernel/dated';
import { fieldRefusal, Refusal, referred } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { flagsIn } from '../orders/pricing/figures';
import { priceOrder } from '../orders/pricing/price-order';
import { findOrder } from '../orders/queries';
import { chosenOwner } from '../owners/queries';
import { holdingAt, holdingsOfPiles } from '../piles/history';
import { versionAt, versionsOf } from '../tariffs/versions';
import { withEffect } from './effect';
import { keptReason } from './history';

type Order = Row<'orders'>;
type Correction = Given<typeof api.correctOrder>;

/** One who has had a share of the pile from its owner of that time pays as a guest, by the terms nearest to the start. */
async function partiesFor({ tx, actor }: Change, order: Order, payerId: number): Promise<Partial<Order>> {
  await chosenOwner(tx, actor, 'payerId', payerId);
  if (payerId === order.payerId) return {};
  const holdings = await holdingsOfPiles(tx, [order.pileId]);
  const { ownerId: hostId } = holdingAt(holdings.get(order.pileId) ?? [], order.startedAtMs);
  const shares = await tx
    .selectFrom('shares')
    .selectAll()
    .where('pileId', '=', order.pileId)
    .where('ownerId', '=', hostId ?? 0)
    .where('guestId', '=', payerId)
    .orderBy('fromMs')
    .execute();
  const share = inForceAt(shares, order.startedAtMs);
  const terms = share && inForceAt<ShareTerms>(JSON.parse(share.terms), order.startedAtMs);
  return {
    payerId,
    isPayerSet: 1,
    ownerId: terms ? hostId : payerId,
    carId: null,
    shareId: share && terms ? share.id : null,
    shareMilliFen: terms?.shareMilliFen ?? null,
    platformBasisPoints: terms?.platformBasisPoints ?? null,
  };
}

async function factsOf(
  change: Change,
  order: Order,
  { energyWh, tariffId, amountFen, payerId }: Correction,
): Promise<Partial<Order>> {
  const facts = payerId === undefined ? {} : await partiesFor(change, order, payerId);
  if (tariffId !== undefined)
    facts.tariffVersionId = referred(
      'tariffId',
      versionAt(await versionsOf(change.tx, tariffId), order.startedAtMs),
    ).id;
  if (energyWh === null && order.prunedAtMs !== null) {
    throw fieldRefusal('energyWh', 'required', {
      zh: '此订单的读数已过保存期，无法恢复为电表电量，请直接填写',
      en: "This order's readings are past their keeping, so the meter's energy is gone: type it in",
    });
  }
  if (energyWh !== undefined) facts.settledWh = energyWh;
  if (amountFen !== undefined || energyWh !== undefined || tariffId !== undefined) facts.settledFen = amountFen ?? null;
  return facts;
}

function checkCorrectable(order: Order, { amountFen, payerId }: Correction): void {
  if (order.status !== 'finished') {
    throw new Refusal(409, 'orderNotFinished', {
      zh: '只能更正已完成的订单：请先结束或核定此订单',
      en: 'Only a finished order can be corrected: end or settle this one first',
    });
  }
  if (order.refundedAtMs !== null && (typeof amountFen === 'number' || payerId !== undefined)) {
    throw new Refusal(409, 'orderRefunded', {
      zh: '此订单已退款，不能更改金额或付款人：请先冲销退款',
      en: 'This order was refunded, so its amount and payer stay: reverse the refund first',
    });
  }
}

function flagsAfter({ notedFlags, settledFen }: Order): string {
  const ours: OrderFlag[] = ['corrected', 'amountSet'];
  const others = flagsIn(notedFlags).filter((flag) => !ours.includes(flag));
  return JSON.stringify([...others, ...(settledFen === null ? ['corrected'] : ours)]);
}

/** Staff may know better than the rating, so an energy beyond it is only pointed out. */
function notesOnEnergy({ energyWh, ratedW, startedAtMs, endedAtMs }: Order): Text[] {
  const mostKwh = Math.ceil(deliverableMilliWh(ratedW, (endedAtMs ?? startedAtMs) - startedAtMs) / 1_000_000);
  if (energyWh <= mostKwh * 1000) return [];
  return [
    {
      zh: `此桩在这段时间内最多约能充 ${mostKwh} kWh，请核对电量`,
      en: `This pile can deliver at most about ${mostKwh} kWh in that time: check the energy`,
    },
  ];
}

async function applyCorrection(change: Change, input: Correction): Promise<Text[]> {
  const { tx, actor, zone } = change;
  const order = await findOrder(tx, actor, input.id);
  checkCorrectable(order, input);
  const facts = await factsOf(change, order, input);
  const after = await priceOrder(tx, zone, order, { ...facts, notedFlags: flagsAfter({ ...order, ...facts }) });
  if (after.tariffVersionId === null && after.energyWh > 0) {
    throw fieldRefusal('tariffId', 'noTariff', {
      zh: '此订单没有电价方案，请选择一个',
      en: 'This order has no tariff: choose one',
    });
  }
  if (after.status !== 'finished') {
    throw fieldRefusal('energyWh', 'required', {
      zh: '电表电量不可信，不能据此计费，请直接填写',
      en: "The meter's energy is too doubtful to bill: type the energy in",
    });
  }
  const changes = Object.fromEntries(
    (['energyWh', 'amountFen', 'payerId'] as const)
      .filter((figure) => order[figure] !== after[figure])
      .map((figure) => [figure, { from: order[figure], to: after[figure] }]),
  );
  change.audit({ subject: `#${order.id}`, detail: { reason: keptReason(input.reason), changes } });
  return typeof input.energyWh === 'number' ? notesOnEnergy(after) : [];
}

/** Corrects a finished order. Statements and the books follow by themselves. */
export async function correctOrder(change: Change, input: Correction, language: Language): Promise<Effect> {
  const { id, reason, shown, energyWh, tariffId, amountFen, payerId } = input;
  const { pileId } = await findOrder(change.tx, change.actor, id);
  if ([energyWh, tariffId, amountFen, payerId].every((given) => given === undefined)) {
    throw new Refusal(400, 'nothingToCorrect', {
      zh: '请至少填写电量、电价方案、金额或付款人中的一项',
      en: 'Give at least one of energy, tariff, amount and payer',
    });
  }
  return withEffect(change, { kind: 'correction', pileId, reason, shown, language }, () =>
    applyCorrection(change, input),
  );
}
