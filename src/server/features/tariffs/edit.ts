import type * as z from 'zod';
import { dayOf, instantAt } from '../../../calendar/business-time';
import type { editTariff } from '../../../contract/tariffs/tariffs';
import { priceToMilliFen } from '../../../pricing/money';
import { type Period, type Rates, stretchesOf } from '../../../pricing/tariff';
import type { Change } from '../../http/route';
import { editedRecord, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { effectiveNow, inForceAt, ratesOf, versionsOf } from '../piles/dated';

type TariffEdit = z.output<NonNullable<typeof editTariff.input>>;

/** Saves a tariff. Its versions are never changed: new prices are a new version. */
export async function saveTariff(
  edit: Change,
  zone: string,
  author: string,
  input: TariffEdit,
): Promise<{ id: number }> {
  const { tx } = edit;
  const before = await editedRecord(input, (id) => findRecord(tx, 'tariffs', id));
  const fromMs = beginningOf(input.effectiveOn, zone);
  const values = { name: input.name, note: input.note, isDefault: bit(input.isDefault) };
  const { id } = await saveRecord(edit, 'tariffs', { before, version: input.version, subject: input.name }, values);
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
  const rates: Rates = { periods: input.periods, seasons: input.seasons ?? old?.seasons ?? [] };
  if (old && meaningOf(old) === meaningOf(rates)) return { id };

  // A first version covers all time, whatever day was asked for.
  const version = {
    tariffId: id,
    fromMs: old ? fromMs : effectiveNow(),
    rates: JSON.stringify(rates),
    createdBy: author,
  };
  await tx.insertInto('tariffVersions').values(version).execute();
  edit.note({ subject: input.name, detail: { changes: { rates: { from: old ?? null, to: rates } } } });
  return { id };
}

function beginningOf(day: string | null | undefined, zone: string): number {
  const today = dayOf(Date.now(), zone);
  if (day && day < today) {
    throw fieldRefusal('effectiveOn', {
      zh: '生效日期不能早于今天：已开始的订单保持原价',
      en: 'Prices cannot begin in the past: an order keeps the prices in force at its start',
    });
  }
  return day && day > today ? instantAt(day, 0, zone) : effectiveNow();
}

/** The same for prices that are only written differently, such as 0.430 or periods in another order. */
function meaningOf({ periods, seasons }: Rates): string {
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
  ]);
}
