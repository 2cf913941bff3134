import { dayOf, instantAt } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/tariffs/tariffs';
import { priceToMilliFen } from '../../../pricing/money';
import { type Period, type Rates, stretchesOf } from '../../../pricing/tariff';
import { meaningOfTiers } from '../../../pricing/tiers';
import type { Change } from '../../kernel/change';
import { effectiveNow, inForceAt } from '../../kernel/dated';
import { editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { ratesOf, versionsOf } from './versions';

/** Saves a tariff. Its versions are never changed: new prices are a new version. */
export async function saveTariff(change: Change, input: Given<typeof api.editTariff>): Promise<{ id: number }> {
  const { tx, actor, atMs } = change;
  const before = await editedRecord(input, (id) => findRecord(tx, 'tariffs', id));
  const fromMs = beginningOf(change, input.effectiveOn);
  const values = { name: input.name, note: input.note, isDefault: bit(input.isDefault) };
  const { id } = await saveRecord(change, 'tariffs', { before, version: input.version, subject: input.name }, values);
  if (input.isDefault) {
    await tx
      .updateTable('tariffs')
      .set((eb) => ({ isDefault: 0, version: eb('version', '+', 1) }))
      .where('isDefault', '=', 1)
      .where('id', '!=', id)
      .execute();
  }

  const replaced = inForceAt(await versionsOf(tx, id), fromMs);
  const old = replaced && ratesOf(replaced);
  const tiers = input.tiers === undefined ? old?.tiers : (input.tiers ?? undefined);
  const rates: Rates = { periods: input.periods, seasons: input.seasons ?? old?.seasons ?? [], tiers };
  if (old && meaningOf(old) === meaningOf(rates)) return { id };

  // A first version covers all time, whatever day was asked for.
  const version = {
    tariffId: id,
    fromMs: old ? fromMs : effectiveNow(atMs),
    rates: JSON.stringify(rates),
    createdBy: actor.name,
  };
  await tx.insertInto('tariffVersions').values(version).execute();
  change.audit({ subject: input.name, detail: { changes: { rates: { from: old ?? null, to: rates } } } });
  return { id };
}

function beginningOf({ zone, atMs }: Change, day: string | null | undefined): number {
  const today = dayOf(atMs, zone);
  if (day && day < today) {
    throw fieldRefusal('effectiveOn', 'dayInPast', {
      zh: '生效日期不能早于今天：已开始的订单保持原价',
      en: 'Prices cannot begin in the past: an order keeps the prices in force at its start',
    });
  }
  return day && day > today ? instantAt(day, 0, zone) : effectiveNow(atMs);
}

/** The same for prices that are only written differently, such as 0.430 or periods in another order. */
function meaningOf({ periods, seasons, tiers }: Rates): string {
  const day = (list: Period[]): unknown[] =>
    stretchesOf(list).map(({ fromMinute, period }) => [
      fromMinute,
      period.band,
      priceToMilliFen(period.price),
      priceToMilliFen(period.serviceFee ?? '0'),
    ]);
  return JSON.stringify([
    day(periods),
    seasons.map((season) => [season.name, season.from, season.to, day(season.periods)]),
    meaningOfTiers(tiers),
  ]);
}
