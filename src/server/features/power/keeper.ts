import { setTimeout as rest } from 'node:timers/promises';
import { MINUTE_MS } from '../../../calendar/business-time';
import { fingerprintOf } from '../../../power-profile/profile';
import { type Job, repeat } from '../../platform/background';
import type { ChargingDeps } from '../connections/deps';
import { profileOf } from './profile';
import { resendSchedule } from './schedules';

const REVIEW_MS = 5 * MINUTE_MS;
const PILES_PER_LOT = 50;
const REST_MS = 20;

type Wake = (pileId: number) => void;

export function startScheduleKeeper(deps: ChargingDeps, wake: Wake): Job {
  const stopping = new AbortController();
  const job = repeat(deps.log, 'reviewing schedules', REVIEW_MS, () => reviewSchedules(deps, wake, stopping.signal));
  return {
    stop() {
      stopping.abort();
      return job.stop();
    },
  };
}

/**
 * Sends a schedule again when it no longer comes to what its pile holds: the clocks changed, a season began,
 * or the pile's tariff or rating was edited. It writes nothing for the others.
 */
export async function reviewSchedules(deps: ChargingDeps, wake: Wake, signal?: AbortSignal): Promise<void> {
  const { db, commit, zone } = deps;
  for (let afterId = 0; !signal?.aborted; await rest(REST_MS)) {
    const piles = await db
      .selectFrom('schedules')
      .innerJoin('piles', 'piles.id', 'schedules.pileId')
      .select(['piles.id', 'tariffId', 'ratedW', 'plan', 'heldFingerprint'])
      .where('schedules.status', '=', 'active')
      .where('pileId', '>', afterId)
      .orderBy('pileId')
      .limit(PILES_PER_LOT)
      .execute();
    for (const pile of piles) {
      afterId = pile.id;
      const profile = await profileOf(db, zone, pile, JSON.parse(pile.plan));
      if (fingerprintOf(profile, pile.ratedW) === pile.heldFingerprint) continue;
      await commit((tx) => resendSchedule(tx, pile.id));
      wake(pile.id);
    }
    if (piles.length < PILES_PER_LOT) return;
  }
}
