import { dayOf } from '../../../calendar/business-time';
import { priceTableOf } from '../../../pricing/four-bands';
import { believedTime } from '../../../pricing/pile-clock';
import { periodsOn } from '../../../pricing/tariff';
import type { Core } from '../../kernel/app';
import type { Db } from '../../platform/db/database';
import type { OptionalReports } from '../../protocols/port';
import { storeFileProgress } from '../commands/maintenance/file-transfers';
import { storeSettings } from '../commands/maintenance/pile-settings';
import { upkeepOf } from '../commands/maintenance/upkeep';
import { expectCharge } from '../orders/intake/expected';
import { pileOf } from '../piles/find';
import { ratesNow } from '../tariffs/versions';
import { storeStateReport, storeTrouble } from './connector-reports';

export type Store = <Result>(
  topics: string[],
  work: (tx: Db, arrivedAtMs: number) => Promise<Result>,
) => Promise<Result>;

/** The part of a pile's port that only some protocols have a use for. */
export function optionalReportsOf(
  { db, zone }: Core,
  pile: { id: number; departmentId: number | null },
  store: Store,
): OptionalReports {
  return {
    expectCharge: (ref, tag) => store([], (tx) => expectCharge(tx, pile.id, ref, tag)),
    state: (report) =>
      store(['pile', 'alarm'], (tx, arrivedAtMs) =>
        storeStateReport(tx, pile.id, report, believedTime({ reportedAtMs: report.atMs, arrivedAtMs })),
      ),
    trouble: (trouble) =>
      store(['pile', 'alarm'], (tx, arrivedAtMs) => storeTrouble(tx, pile.id, trouble, arrivedAtMs)),
    fileTransfer: (report) => store(['pileTransfer'], (tx) => storeFileProgress(tx, pile.id, report)),
    settings: (settings) => store(['pileSetting'], (tx) => storeSettings(tx, pile.id, settings)),
    async priceTable() {
      const rates = await ratesNow(db, (await pileOf(db, pile.id)).tariffId);
      return rates ? priceTableOf(periodsOn(rates, dayOf(Date.now(), zone))) : null;
    },
    async workLimits() {
      const { locked = 0, powerPercent = 100 } = (await upkeepOf(db, pile.id)) ?? {};
      return { locked: !!locked, powerPercent };
    },
  };
}
