import { sql } from 'kysely';
import { dayOf, instantAt } from '../../../calendar/business-time';
import { sameRates } from '../../../pricing/compare-rates';
import { type DatedRates, ratesAt, type Timeline } from '../../../pricing/timeline';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { editCount, ratesOf, timelineOf } from './versions';

type Version = Row<'tariffVersions'>;

/** When prices that are asked for from a day begin: at its midnight, or now if it is today. */
export function beginningOf({ zone, atMs }: Pick<Change, 'zone' | 'atMs'>, day: string | null | undefined): number {
  return day && day > dayOf(atMs, zone) ? instantAt(day, 0, zone) : effectiveNow(atMs);
}

/** A pile whose clock runs ahead can start a charge under a version that has not begun for us. */
async function hasPricedEarly(db: Db, { id, fromMs }: Version): Promise<boolean> {
  const orders = db.selectFrom('orders').select('id').where('startedAtMs', '>=', fromMs);
  return !!(await orders.where('tariffVersionId', '=', id).limit(1).executeTakeFirst());
}

async function withdraw({ tx }: Change, version: Version): Promise<void> {
  if (await hasPricedEarly(tx, version)) {
    throw new Refusal(409, 'inUse', {
      zh: '已有订单按此版本计价，不能撤回',
      en: 'This version cannot be withdrawn, because orders were priced by it',
    });
  }
  await tx.deleteFrom('tariffVersions').where('id', '=', version.id).execute();
}

async function storeVersion(
  { tx, actor, atMs }: Change,
  tariffId: number,
  { fromMs, rates }: DatedRates,
  replaced: Version | undefined,
): Promise<void> {
  const values = { rates: JSON.stringify(rates), createdBy: actor.name };
  if (replaced && fromMs > atMs && !(await hasPricedEarly(tx, replaced))) {
    await tx.updateTable('tariffVersions').set(values).where('id', '=', replaced.id).execute();
    return;
  }
  if (replaced && fromMs <= atMs) {
    // A second edit within one second is no correction of the first, so the first gives up their common instant.
    await tx
      .updateTable('tariffVersions')
      .set({ fromMs: sql`"fromMs" - 1` })
      .where('tariffId', '=', tariffId)
      .where('fromMs', '>', fromMs - 1000)
      .where('fromMs', '<=', fromMs)
      .execute();
  }
  await tx
    .insertInto('tariffVersions')
    .values({ ...values, tariffId, fromMs })
    .execute();
}

/**
 * Stores and logs what differs between a tariff's `versions` and its new timeline, which may differ only from now on.
 * Edits that were read before this are stale afterwards.
 */
export async function storeTimeline(
  change: Change,
  tariff: Row<'tariffs'>,
  versions: Version[],
  timeline: Timeline,
): Promise<void> {
  const { tx, zone, atMs } = change;
  const before = timelineOf(versions);
  const log = (fromMs: number, rates: object): void =>
    change.audit({ subject: tariff.name, detail: { effectiveOn: dayOf(fromMs, zone), changes: { rates } } });

  for (const version of versions.filter(({ fromMs }) => !timeline.some((kept) => kept.fromMs === fromMs))) {
    await withdraw(change, version);
    log(version.fromMs, { from: ratesOf(version), to: null });
  }
  for (const dated of timeline) {
    const replaced = versions.findLast(({ fromMs }) => fromMs === dated.fromMs);
    if (replaced && sameRates(ratesOf(replaced), dated.rates)) continue;
    await storeVersion(change, tariff.id, dated, replaced);
    log(dated.fromMs, { from: before.length ? ratesAt(before, dated.fromMs) : null, to: dated.rates });
  }
  const version = versions.length ? editCount(tariff, versions, atMs) + 1 : tariff.version;
  await tx.updateTable('tariffs').set({ version, savedAtMs: atMs }).where('id', '=', tariff.id).execute();
}
