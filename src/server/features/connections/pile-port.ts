import { believedTime } from '../../../pricing/pile-clock';
import type { Core } from '../../kernel/app';
import type { Db } from '../../platform/db/database';
import type { OptionalReports, PilePort } from '../../protocols/port';
import { updateFaultAlarms } from '../alarms/faults';
import { finishFirmwareUpdate } from '../commands/maintenance/file-transfers';
import type { Queueing } from '../commands/queue';
import { chargeRightsAt } from '../orders/rights';
import { storeStatus } from '../piles/connectors';
import { storeDevice } from '../piles/device';
import { pileOf } from '../piles/find';
import { resendSchedule } from '../power/schedules';
import { optionalReportsOf } from './optional-reports';

type Reports = Pick<PilePort, 'boot' | 'status' | 'authorize'> & OptionalReports;

/** For a command that a pile's own message causes. Its connection sends what waits, so nobody need wake it. */
export function onOwnConnection(tx: Db): Queueing {
  return { tx, atMs: Date.now(), wakePile() {} };
}

/** The part of a pile's port that stores what it reports, and then tells the browsers. */
export function reportsOf(core: Core, pile: { id: number; departmentId: number | null }): Reports {
  const { db, commit, hints, zone } = core;
  async function store<Result>(
    topics: string[],
    work: (tx: Db, arrivedAtMs: number) => Promise<Result>,
  ): Promise<Result> {
    const arrivedAtMs = Date.now();
    const result = await commit((tx) => work(tx, arrivedAtMs));
    for (const topic of topics) hints.publish(topic, pile.departmentId);
    return result;
  }

  return {
    boot: (device) =>
      store(['pile', 'pileTransfer'], async (tx) => {
        // A schedule should survive a reboot, but on many piles it does not.
        await resendSchedule(onOwnConnection(tx), pile.id);
        const changed = await storeDevice(tx, pile.id, device);
        if (changed.includes('firmware')) await finishFirmwareUpdate(tx, pile.id, device.firmware ?? null);
        return changed.length > 0;
      }),
    async status({ connector, status, faults, atMs }) {
      const alarmsChanged = await store(['pile'], async (tx, arrivedAtMs) => {
        const reportedAtMs = believedTime({ reportedAtMs: atMs, arrivedAtMs });
        const fault = faults.map(({ detail }) => detail).join('; ') || null;
        await storeStatus(tx, { pileId: pile.id, number: connector, status, fault, reportedAtMs });
        return updateFaultAlarms(tx, pile.id, connector, faults, arrivedAtMs);
      });
      if (alarmsChanged) hints.publish('alarm', pile.departmentId);
    },
    async authorize(tag) {
      const row = await pileOf(db, pile.id);
      return (await chargeRightsAt(db, zone, row, tag, Date.now())).verdict;
    },
    ...optionalReportsOf(core, pile, store),
  };
}
