import { clockOf, MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import { EVERY_DAY } from '../../../calendar/windows';
import { canDo } from '../../../contract/commands/commands';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/piles';
import type { Placement } from '../../../power-profile/target';
import { fill, placeTarget } from '../../../power-profile/target';
import { costFen, milliFenToPrice } from '../../../pricing/money';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { groupsOf } from '../../platform/db/bulk-rows';
import type { CommandKinds } from '../commands/kind';
import { UNSUPPORTED } from '../commands/kind';
import { requestCommand } from '../commands/send';
import { pricesOfDay, targetOf } from '../power/profile';
import { dropSchedule } from '../power/schedules';
import { dropServerPlan, saveServerPlan } from '../power/server-plans';
import { ownPile } from './reach';

function costOf({ slots }: Placement): number {
  const byPrice = [...groupsOf(slots, ({ price }) => price)];
  return byPrice.reduce(
    (sum, [price, alike]) =>
      sum +
      costFen(
        alike.reduce((wh, { energyWh }) => wh + energyWh, 0),
        price,
      ),
    0,
  );
}

export async function previewMyPlan(
  { db, actor, zone }: View,
  input: Given<typeof api.previewPlan>,
): Promise<OutputOf<typeof api.previewPlan>> {
  const pile = await ownPile({ tx: db, actor }, input.code);
  const target = targetOf({ ...input, kind: 'target', weekdays: EVERY_DAY }, pile);
  const placed = placeTarget(target, await pricesOfDay(db, zone, pile.tariffId));
  const clock = (minute: number): string => clockOf((minute + MINUTES_PER_DAY) % MINUTES_PER_DAY);
  return {
    slots: placed.slots.map(({ fromMinute, toMinute, price, energyWh }) => ({
      from: clock(fromMinute),
      to: clock(toMinute),
      price: milliFenToPrice(price),
      energyWh,
    })),
    powerW: target.powerW,
    costFen: pile.tariffId === null ? null : costOf(placed),
    savingFen: Math.max(0, costOf(fill(placed.slots, placed.slots, target)) - costOf(placed)),
    shortWh: placed.shortWh,
  };
}

export async function setMyPlan(
  change: Change,
  kinds: CommandKinds,
  { code, plan }: Given<typeof api.setPlan>,
): Promise<void> {
  const pile = await ownPile(change, code);
  if (!plan) {
    await dropServerPlan(change, pile.id);
    await dropSchedule(change, pile.id);
  } else if (canDo(pile, 'setSchedule')) await requestCommand(change, kinds, pile, { action: 'setSchedule', plan });
  else if (plan.limitKw) throw new Refusal(409, 'unsupportedCommand', UNSUPPORTED);
  else await saveServerPlan(change, pile, plan);
  change.audit({
    subject: pile.code,
    detail: plan ? { action: 'setSchedule', plan } : { action: 'clearSchedule' },
    departmentIds: [pile.departmentId],
  });
}
