import { instantAt } from '../../../calendar/business-time';
import type { TariffVersion } from '../../../contract/tariffs/tariffs';
import type { Timeline } from '../../../pricing/timeline';
import { day } from '../../kit/format';
import { useSession } from '../../kit/session';
import { pricesIn } from './draft';

/** Leaves out the rows that a correction has replaced. */
export function standing(versions: TariffVersion[]): TariffVersion[] {
  return versions.filter(({ id }) => !versions.some(({ correctsId }) => correctsId === id));
}

export function timelineOf(versions: TariffVersion[]): Timeline {
  return standing(versions)
    .map((version) => ({ fromMs: Date.parse(version.effectiveFrom), rates: pricesIn(version) }))
    .reverse();
}

export function isLater(effectiveOn: string | null | undefined): effectiveOn is string {
  return !!effectiveOn && effectiveOn > day(Date.now());
}

/** Where on the timeline an edit goes. For "at once", the server's word on what is in force counts, not our clock. */
export function beginningOf(versions: TariffVersion[], effectiveOn: string | null | undefined): number {
  if (isLater(effectiveOn)) return instantAt(effectiveOn, 0, useSession.getState().timeZone);
  return Date.parse(versions.find(({ state }) => state === 'current')?.effectiveFrom ?? '') + 1;
}
