import { dayOf } from '../../../calendar/business-time';
import { priceTableOf } from '../../../pricing/four-bands';
import { believedTime } from '../../../pricing/pile-clock';
import { periodsOn } from '../../../pricing/tariff';
import type { Db } from '../../platform/db/database';
import type { OptionalReports } from '../../protocols/port';
import { followTransfer } from '../commands/maintenance/file-transfers';
import { storeSettings } from '../commands/maintenance/settings';
import { presentRates, upkeepOf } from '../commands/maintenance/upkeep';
import { expectCharge } from '../orders/intake/expected';
import { followEvent } from '../orders/intake/follow';
import { followEventState, followState, followTrouble } from './connector-reports';
import type { ChargingDeps } from './deps';

export type Store = <Result>(
  topics: string[],
  work: (tx: Db, arrivedAtMs: number) => Promise<Result>,
) => Promise<Result>;

/** The part of a pile's port that only some protocols have a use for. */
export function optionalReportsOf(
  { db, hints, zone }: ChargingDeps,
  pile: { id: number; departmentId: number | null },
  store: Store,
): OptionalReports {
  return {
    async follow(event) {
      const { order, verdict, isPriced } = await store([], async (tx, arrivedAtMs) => {
        const followed = await followEvent(tx, zone, pile.id, event, arrivedAtMs);
        await followEventState(tx, followed.order, event, believedTime({ reportedAtMs: event.atMs, arrivedAtMs }));
        return followed;
      });
      if (isPriced || event.status)
        for (const topic of ['order', 'pile', 'command']) hints.publish(topic, pile.departmentId);
      return { verdict, isOver: order.endedBy === 'pile' };
    },
    expectCharge: (ref, tag) => store([], (tx) => expectCharge(tx, pile.id, ref, tag)),
    state: (report) =>
      store(['pile', 'alarm'], (tx, arrivedAtMs) =>
        followState(tx, pile.id, report, believedTime({ reportedAtMs: report.atMs, arrivedAtMs })),
      ),
    trouble: (trouble) =>
      store(['pile', 'alarm'], (tx, arrivedAtMs) => followTrouble(tx, pile.id, trouble, arrivedAtMs)),
    transfer: (report) => store(['pileTransfer'], (tx) => followTransfer(tx, pile.id, report)),
    settings: (settings) => store(['pileSetting'], (tx) => storeSettings(tx, pile.id, settings)),
    async priceTable() {
      const rates = await presentRates(db, pile.id);
      return rates ? priceTableOf(periodsOn(rates, dayOf(Date.now(), zone))) : null;
    },
    async workLimits() {
      const { locked = 0, powerPercent = 100 } = (await upkeepOf(db, pile.id)) ?? {};
      return { locked: !!locked, powerPercent };
    },
  };
}
