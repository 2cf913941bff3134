import type { Rates } from '../../../pricing/tariff';
import { withRates } from '../../../pricing/timeline';
import type { Change } from '../../kernel/change';
import { findRecord } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import { storeTimeline } from './store-timeline';
import { ratesOf, timelineOf, versionAt, versionsOf } from './versions';

/**
 * Puts right prices in the place of a version that has begun, and returns the new row's id. The old row stays, for the
 * orders that keep it. Where it is in force, the versions scheduled after it inherit the right prices.
 */
export async function mendVersion(change: Change, id: number, rates: Rates): Promise<number> {
  const { tx, actor, atMs } = change;
  const old = await tx.selectFrom('tariffVersions').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const { tariffId, fromMs } = old;
  const tariff = found(await findRecord(tx, 'tariffs', tariffId));
  const before = await versionsOf(tx, tariffId);
  const mended = await tx
    .insertInto('tariffVersions')
    .values({ tariffId, fromMs, rates: JSON.stringify(rates), createdBy: actor.name })
    .returning('id')
    .executeTakeFirstOrThrow();
  change.audit({ subject: tariff.name, detail: { changes: { rates: { from: ratesOf(old), to: rates } } } });

  const after = await versionsOf(tx, tariffId);
  const isInForce = versionAt(before, atMs)?.id === id;
  await storeTimeline(
    change,
    tariff,
    after,
    isInForce ? withRates(timelineOf(before), fromMs, rates) : timelineOf(after),
  );
  return mended.id;
}
