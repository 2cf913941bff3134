import { dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/tariffs/tariffs';
import { sameRates } from '../../../pricing/compare-rates';
import type { Rates } from '../../../pricing/tariff';
import { ratesAt, type Timeline, withEdit, withRates } from '../../../pricing/timeline';
import type { Change } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { findRecord, saveRecord, staleEdit } from '../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import type { Row } from '../../platform/db/database';
import { setRegions } from './regions';
import { beginningOf, storeTimeline } from './store-timeline';
import { editCount, timelineOf, versionsOf } from './versions';

type TariffEdit = Given<typeof api.editTariff>;

function checkFresh(
  { atMs }: Change,
  { version, basedOn }: TariffEdit,
  tariff: Row<'tariffs'>,
  versions: Row<'tariffVersions'>[],
): void {
  const latest = editCount(tariff, versions, atMs);
  if (version === undefined || version === latest) return;
  if (version < tariff.version || version > latest) throw staleEdit();
  // Nobody else has saved, but scheduled prices have begun. An edit that says what it began from cannot undo them.
  if (basedOn) return;
  const text = {
    zh: '读取此电价方案之后，已有新的价格生效，请加载最新内容后再保存',
    en: 'Scheduled prices have begun since this tariff was read. Load it again, then save',
  };
  throw new Refusal(409, 'staleEdit', text, { stale: true });
}

function checkNotPast({ zone, atMs }: Change, day: string | null | undefined): void {
  if (!day || day >= dayOf(atMs, zone)) return;
  throw fieldRefusal('effectiveOn', 'dayInPast', {
    zh: '生效日期不能早于今天：已开始的订单保持原价',
    en: 'Prices cannot begin in the past: an order keeps the prices in force at its start',
  });
}

/** The rates that an edit gives, with those of `kept` for the parts that it leaves out. */
export function ratesIn(
  { periods, seasons, tiers }: Pick<TariffEdit, 'periods' | 'seasons' | 'tiers'>,
  kept?: Rates,
): Rates {
  const ownTiers = tiers === undefined ? kept?.tiers : tiers;
  return { periods, seasons: seasons ?? kept?.seasons ?? [], ...(ownTiers && { tiers: ownTiers }) };
}

function editedTimeline(change: Change, timeline: Timeline, input: TariffEdit): Timeline {
  const [first] = timeline;
  // A first version covers all time, whatever day was asked for.
  if (!first) return [{ fromMs: effectiveNow(change.atMs), rates: ratesIn(input) }];
  const fromMs = Math.max(beginningOf(change, input.effectiveOn), first.fromMs);
  const basedOn = input.basedOn ? ratesIn(input.basedOn) : ratesAt(timeline, change.atMs);
  const edited = ratesIn(input, basedOn);
  // Today's very prices, sent for a later day, can only mean a return to them.
  const isExact = input.basedOn === null || (!input.basedOn && sameRates(basedOn, edited));
  if (isExact) return withRates(timeline, fromMs, ratesIn(input, ratesAt(timeline, fromMs)));
  return withEdit(timeline, fromMs, basedOn, edited);
}

/** Saves a tariff. A version that has begun is never changed: new prices are a new version. */
export async function saveTariff(change: Change, input: TariffEdit): Promise<{ id: number }> {
  const { tx } = change;
  const { name, note, isDefault, regionCodes } = input;
  const before = input.id === undefined ? undefined : found(await findRecord(tx, 'tariffs', input.id));
  const versions = before ? await versionsOf(tx, before.id) : [];
  if (before) checkFresh(change, input, before, versions);
  checkNotPast(change, input.effectiveOn);

  const saved = await saveRecord(
    change,
    'tariffs',
    { before, subject: name },
    { name, note, isDefault: bit(isDefault) },
  );
  if (isDefault) {
    await tx
      .updateTable('tariffs')
      .set((eb) => ({ isDefault: 0, version: eb('version', '+', 1) }))
      .where('isDefault', '=', 1)
      .where('id', '!=', saved.id)
      .execute();
  }
  if (regionCodes) await setRegions(change, saved, regionCodes);
  const timeline = editedTimeline(change, timelineOf(versions), input);
  await storeTimeline(change, { ...(before ?? saved), name }, versions, timeline);
  return { id: saved.id };
}
