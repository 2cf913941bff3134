import { setTimeout as rest } from 'node:timers/promises';
import { MINUTE_MS } from '../../../calendar/business-time';
import { fingerprintOf } from '../../../power-profile/profile';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import { profileOf } from './profile';
import { resendSchedule } from './schedules';

const REVIEW_MS = 5 * MINUTE_MS;
const PILES_AT_ONCE = 50;
const REST_MS = 20;

export function startPowerJobs(core: Core): Job {
  const stopping = new AbortController();
  const job = repeat(core.log, 'reviewing schedules', REVIEW_MS, () => reviewSchedules(core, stopping.signal));
  return {
    stop() {
      stopping.abort();
      return job.stop();
    },
  };
}

/**
 * Sends a schedule again when its plan no longer gives the profile that its pile holds: the clocks changed, a season began,
 * or the pile's tariff or rating was edited. It writes nothing for the others.
 */
export async function reviewSchedules(core: Core, signal?: AbortSignal): Promise<void> {
  const { db, change, zone } = core;
  for (let afterId = 0; !signal?.aborted; await rest(REST_MS)) {
    const piles = await db
      .selectFrom('schedules')
      .innerJoin('piles', 'piles.id', 'schedules.pileId')
      .select(['piles.id', 'tariffId', 'ratedW', 'plan', 'heldFingerprint'])
      .where('schedules.status', '=', 'active')
      .where('pileId', '>', afterId)
      .orderBy('pileId')
      .limit(PILES_AT_ONCE)
      .execute();
    for (const pile of piles) {
      afterId = pile.id;
      const profile = await profileOf(db, zone, pile, JSON.parse(pile.plan));
      if (fingerprintOf(profile, pile.ratedW) === pile.heldFingerprint) continue;
      await change(SYSTEM, (edit) => resendSchedule(edit, pile.id));
    }
    if (piles.length < PILES_AT_ONCE) return;
  }
}
