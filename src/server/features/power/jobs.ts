import { setTimeout as rest } from 'node:timers/promises';
import { HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { fingerprintOf } from '../../../power-profile/profile';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import type { Db } from '../../platform/db/database';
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

/** A pile that has refused a schedule is not asked at every review. */
async function wasAskedLately(db: Db, pileId: number): Promise<boolean> {
  const asked = db.selectFrom('commands').select('id').where('pileId', '=', pileId).where('action', '=', 'setSchedule');
  const lately = asked.where((eb) => eb('createdAtMs', '>', Date.now() - HOUR_MS).or('status', '=', 'queued'));
  return !!(await lately.limit(1).executeTakeFirst());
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
      .select(['piles.id', 'tariffId', 'ratedW', 'heldPlan', 'heldFingerprint', 'schedules.status'])
      .where('schedules.status', 'in', ['active', 'rejected'])
      .where('heldPlan', 'is not', null)
      .$narrowType<{ heldPlan: string }>()
      .where('pileId', '>', afterId)
      .orderBy('pileId')
      .limit(PILES_AT_ONCE)
      .execute();
    for (const pile of piles) {
      afterId = pile.id;
      const profile = await profileOf(db, zone, pile, JSON.parse(pile.heldPlan));
      if (fingerprintOf(profile, pile.ratedW) === pile.heldFingerprint) continue;
      if (pile.status === 'rejected' && (await wasAskedLately(db, pile.id))) continue;
      await change(SYSTEM, (edit) => resendSchedule(edit, pile.id));
    }
    if (piles.length < PILES_AT_ONCE) return;
  }
}
