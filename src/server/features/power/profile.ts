import { dayOf } from '../../../calendar/business-time';
import type { Window } from '../../../calendar/windows';
import { EVERY_DAY } from '../../../calendar/windows';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import { type PowerProfile, profileFor } from '../../../power-profile/profile';
import { periodsOn } from '../../../pricing/tariff';
import { valleyWindows } from '../../../pricing/valley';
import type { Db, Row } from '../../platform/db/database';
import { guestHours } from '../shares/terms';
import { ratesNow } from '../tariffs/versions';

type Pile = Pick<Row<'piles'>, 'id' | 'tariffId' | 'ratedW'>;

const ALWAYS: Window[] = [{ weekdays: EVERY_DAY, from: '00:00', to: '24:00' }];

/** Today's valley hours of a tariff. */
export async function tariffWindows(db: Db, zone: string, tariffId: number | null): Promise<Window[]> {
  const rates = await ratesNow(db, tariffId);
  return rates ? valleyWindows(periodsOn(rates, dayOf(Date.now(), zone))) : [];
}

/**
 * The hours in which a plan lets its pile charge. This is the one place that decides them: hours that must stay
 * open for someone else, such as a guest, belong in the list. When those change, a listener resends the schedule.
 */
export async function openWindows(db: Db, zone: string, pile: Pile, plan: SchedulePlan): Promise<Window[]> {
  const guests = await guestHours(db, zone, pile.id);
  if (plan.kind === 'weekly') return [...plan.windows, ...guests];
  const valley = plan.kind === 'valley' ? await tariffWindows(db, zone, pile.tariffId) : [];
  // A tariff that has lost its valley must not leave the car with no hours at all.
  return valley.length ? [...valley, ...guests] : ALWAYS;
}

/** What a plan comes to on this pile today. */
export async function profileOf(db: Db, zone: string, pile: Pile, plan: SchedulePlan): Promise<PowerProfile> {
  const limitW = Math.round((plan.limitKw ?? Number.POSITIVE_INFINITY) * 1000);
  return profileFor(await openWindows(db, zone, pile, plan), limitW < pile.ratedW ? limitW : null, zone, Date.now());
}
