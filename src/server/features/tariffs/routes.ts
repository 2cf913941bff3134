import { instantAt, MINUTE_MS } from '../../../calendar/business-time';
import { minuteOf } from '../../../calendar/time-of-day';
import {
  cancelTariffVersion,
  deleteTariffs,
  editTariff,
  getTariff,
  listTariffs,
  tryTariff,
} from '../../../contract/tariffs/tariffs';
import { billFor, spansBetween } from '../../../pricing/bill';
import { steadyCurve } from '../../../pricing/curve';
import { divideHalfUp } from '../../../pricing/money';
import { type Route, route } from '../../http/route';
import { paginate } from '../../kernel/lists';
import { deleteRecord, findRecord, type Use } from '../../kernel/records';
import { found, Refusal } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { allOf, contains, countOf, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { versionsOf } from '../piles/dated';
import { saveTariff } from './edit';
import { showLine, showSpan, showTariff, showVersions } from './show';

const USES: Use[] = [{ table: 'piles', column: 'tariffId', what: { zh: '充电桩', en: 'piles' } }];

function tariffs(db: Db) {
  return db
    .selectFrom('tariffs')
    .selectAll()
    .select(countOf('piles', 'tariffId', 'tariffs.id').as('pileCount'));
}

async function refuseIfBilled(db: Db, versionIds: number[], name: string): Promise<void> {
  const order = await db
    .selectFrom('orders')
    .select('id')
    .where('tariffVersionId', 'in', versionIds)
    .limit(1)
    .executeTakeFirst();
  if (!order) return;
  throw new Refusal(409, {
    zh: `已有订单按“${name}”计价，不能删除`,
    en: `"${name}" cannot be deleted, because orders were priced by it`,
  });
}

export const tariffRoutes: Route[] = [
  route(listTariffs, async ({ db }, { input }) => {
    const filters = allOf(input.name && contains('name', input.name), equals('isDefault', bit(input.isDefault)));
    const { list, total } = await paginate(tariffs(db).where(filters), input, {
      sorting: { name: 'name', createdAt: 'createdAtMs' },
      newestFirst: ['isDefault', 'id'],
      show: async (row) => showTariff(row, await versionsOf(db, row.id)),
    });
    return { list: await Promise.all(list), total };
  }),

  route(getTariff, async ({ db }, { input }) => {
    const tariff = found(await tariffs(db).where('id', '=', input.id).executeTakeFirst());
    const versions = await versionsOf(db, tariff.id);
    return { ...showTariff(tariff, versions), versions: showVersions(versions) };
  }),

  route(editTariff, ({ zone }, { input, caller, change }) =>
    change((edit) => saveTariff(edit, zone, caller.username, input)),
  ),

  route(cancelTariffVersion, (_app, { input, change }) =>
    change(async ({ tx, note }) => {
      const version = found(
        await tx.selectFrom('tariffVersions').selectAll().where('id', '=', input.id).executeTakeFirst(),
      );
      if (version.fromMs <= Date.now()) {
        throw new Refusal(409, { zh: '此版本已生效，不能撤回', en: 'This version has begun and cannot be withdrawn' });
      }
      const { name } = found(await findRecord(tx, 'tariffs', version.tariffId));
      // A pile whose clock runs ahead can start a charge under a version that has not begun for us.
      await refuseIfBilled(tx, [version.id], name);
      await tx.deleteFrom('tariffVersions').where('id', '=', version.id).execute();
      note({ subject: name, detail: { changes: { rates: { from: JSON.parse(version.rates), to: null } } } });
      return null;
    }),
  ),

  route(deleteTariffs, (_app, { input, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const { name } = found(await findRecord(edit.tx, 'tariffs', id));
        const versions = await versionsOf(edit.tx, id);
        await refuseIfBilled(
          edit.tx,
          versions.map((version) => version.id),
          name,
        );
        await deleteRecord(edit, 'tariffs', { id, name, subject: name }, USES);
      }
      return null;
    }),
  ),

  route(tryTariff, ({ zone }, { input: { periods, seasons = [], day, start, minutes, powerKw } }) => {
    const rates = { periods, seasons };
    const fromMs = instantAt(day, minuteOf(start), zone);
    const toMs = fromMs + minutes * MINUTE_MS;
    const energyWh = divideHalfUp(BigInt(Math.round(powerKw * 1000) * minutes), 60n);
    const { lines, amountFen } = billFor(rates, zone, steadyCurve(fromMs, toMs, energyWh));
    return {
      energyWh,
      amountFen,
      lines: lines.map(showLine),
      spans: spansBetween(rates, zone, fromMs, toMs).map(showSpan),
    };
  }),
];
