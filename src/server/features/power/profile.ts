import { dayOf } from '../../../calendar/business-time';
import type { Window } from '../../../calendar/windows';
import { EVERY_DAY } from '../../../calendar/windows';
import type { SchedulePlan, TargetPlan } from '../../../contract/commands/schedule-plan';
import { type PowerProfile, profileFor } from '../../../power-profile/profile';
import type { Target } from '../../../power-profile/target';
import { placeTarget, windowsOf, withAllAsCheap } from '../../../power-profile/target';
import { priceToMilliFen } from '../../../pricing/money';
import { periodsOn, stretchesOf } from '../../../pricing/tariff';
import { valleyWindows } from '../../../pricing/valley';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { guestHours } from '../shares/terms';
import { ratesNow } from '../tariffs/versions';
import { isOnSupply } from './on-supply';

type Pile = Pick<Row<'piles'>, 'id' | 'tariffId' | 'ratedW'>;

const ALWAYS: Window[] = [{ weekdays: EVERY_DAY, from: '00:00', to: '24:00' }];

/** Today's valley hours of a tariff. */
export async function tariffWindows(db: Db, zone: string, tariffId: number | null): Promise<Window[]> {
  const rates = await ratesNow(db, tariffId);
  return rates ? valleyWindows(periodsOn(rates, dayOf(Date.now(), zone))) : [];
}

/** The mains sag, so a car draws a little less than its pile's rating. */
const DRAWN_SHARE = 0.95;

export function targetOf(plan: TargetPlan, { ratedW }: Pile): Target {
  const powerW = Math.round(Math.min(ratedW, (plan.limitKw ?? Number.POSITIVE_INFINITY) * 1000) * DRAWN_SHARE);
  return { ...plan, powerW, energyWh: Math.round(plan.energyKwh * 1000) };
}

/** Today's price of each minute, in thousandths of a fen per kWh. Without a tariff, all cost nothing. */
export async function pricesOfDay(db: Db, zone: string, tariffId: number | null): Promise<(minute: number) => number> {
  const rates = await ratesNow(db, tariffId);
  const stretches = rates ? stretchesOf(periodsOn(rates, dayOf(Date.now(), zone))) : [];
  return (minute) => {
    const { price = '0', serviceFee = '0' } = stretches.find(({ toMinute }) => minute < toMinute)?.period ?? {};
    return priceToMilliFen(price) + priceToMilliFen(serviceFee);
  };
}

/** The hours that a plan has for the owner's own car, and the energy of its target that does not fit into them. */
export async function ownHours(
  db: Db,
  zone: string,
  pile: Pile,
  plan: SchedulePlan,
): Promise<{ windows: Window[]; shortWh: number }> {
  if (plan.kind === 'weekly') return { windows: plan.windows, shortWh: 0 };
  if (plan.kind === 'target') {
    const placed = placeTarget(targetOf(plan, pile), await pricesOfDay(db, zone, pile.tariffId));
    const open = (await isOnSupply(db, pile.id)) ? withAllAsCheap(placed) : placed;
    return { windows: windowsOf(open, plan.weekdays), shortWh: placed.shortWh };
  }
  const valley = plan.kind === 'valley' ? await tariffWindows(db, zone, pile.tariffId) : [];
  // A tariff that has lost its valley must not leave the car with no hours at all.
  return { windows: valley.length ? valley : ALWAYS, shortWh: 0 };
}

/**
 * The hours in which a plan lets its pile charge. This is the one place that decides them: hours that must stay
 * open for someone else, such as a guest, belong in the list. When those change, a listener resends the schedule.
 */
export async function openWindows(db: Db, zone: string, pile: Pile, plan: SchedulePlan): Promise<Window[]> {
  const { windows: own } = await ownHours(db, zone, pile, plan);
  return own === ALWAYS ? own : [...own, ...(await guestHours(db, zone, pile.id))];
}

/** What a plan comes to on this pile today. */
export async function profileOf(db: Db, zone: string, pile: Pile, plan: SchedulePlan): Promise<PowerProfile> {
  const limitW = Math.round((plan.limitKw ?? Number.POSITIVE_INFINITY) * 1000);
  return profileFor(await openWindows(db, zone, pile, plan), limitW < pile.ratedW ? limitW : null, zone, Date.now());
}

export async function checkPlanFits(change: Change, pile: Pile, plan: SchedulePlan): Promise<void> {
  if (plan.kind === 'valley' && !(await tariffWindows(change.tx, change.zone, pile.tariffId)).length) {
    throw pile.tariffId === null
      ? new Refusal(409, 'noTariff', {
          zh: '此桩没有电价方案，无法确定谷段',
          en: 'This pile has no tariff to take valley hours from',
        })
      : new Refusal(409, 'noValley', {
          zh: '此桩的电价全天相同，没有谷段',
          en: "This pile's tariff is the same all day",
        });
  }
}
