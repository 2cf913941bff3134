import { addDays, dayOf, instantAt } from '../../../calendar/business-time';
import type * as api from '../../../contract/firmware/images';
import { VERSION_DAYS } from '../../../contract/firmware/images';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type { View } from '../../kernel/view';
import { isInService } from '../piles/filters';
import { visiblePiles } from '../piles/find';

/** Starts from what the piles run now, and undoes their changes day by day. */
export async function getVersionHistory(
  { db, actor, zone }: View,
  model: string,
): Promise<OutputOf<typeof api.getVersionHistory>> {
  const today = dayOf(Date.now(), zone);
  const days = Array.from({ length: VERSION_DAYS }, (_, index) => addDays(today, index + 1 - VERSION_DAYS));
  const piles = visiblePiles(db, actor).clearSelect().where('model', '=', model).where(isInService);
  const running = new Map((await piles.select(['id', 'firmware']).execute()).map(({ id, firmware }) => [id, firmware]));
  const changes = await db
    .selectFrom('firmwareChanges')
    .selectAll()
    .where('pileId', 'in', piles.select('id'))
    .where('atMs', '>=', instantAt(addDays(today, 1 - VERSION_DAYS), 0, zone))
    .orderBy('id', 'desc')
    .execute();
  const counts = new Map<string, number[]>();
  /** Adds to a version's count on all days before the one at `untilIndex`. */
  function count(firmware: string | null | undefined, untilIndex: number, step: number): void {
    if (!firmware) return;
    const before = counts.get(firmware) ?? days.map(() => 0);
    counts.set(
      firmware,
      before.map((piles, index) => (index < untilIndex ? piles + step : piles)),
    );
  }
  for (const firmware of running.values()) count(firmware, days.length, 1);
  for (const { pileId, before, atMs } of changes) {
    const index = days.indexOf(dayOf(atMs, zone));
    count(running.get(pileId), index, -1);
    count(before, index, 1);
    running.set(pileId, before);
  }
  const versions = [...counts]
    .filter(([, each]) => each.some(Boolean))
    .map(([firmware, each]) => ({ firmware, piles: each }));
  return { days, versions: versions.sort((a, b) => a.firmware.localeCompare(b.firmware, 'en', { numeric: true })) };
}
