import { believedTime } from '../../../pricing/pile-clock';
import type { Db } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import type { Device, OptionalReports, PilePort } from '../../protocols/port';
import { followFaults } from '../alarms/faults';
import { followFirmware } from '../commands/maintenance/file-transfers';
import { startOrder } from '../orders/intake/start';
import { stopOrder } from '../orders/intake/stop';
import { rightsAt } from '../orders/rights';
import { storeStatus } from '../piles/connectors';
import { pileOf } from '../piles/find-pile';
import { resendSchedule } from '../power/schedules';
import type { ChargingDeps } from './deps';
import { optionalReportsOf } from './optional-reports';

type Reports = Pick<PilePort, 'boot' | 'status' | 'authorize' | 'start' | 'stop'> & OptionalReports;

/** The part of a pile's port that stores what it reports, and then tells the browsers. */
export function reportsOf(deps: ChargingDeps, pile: { id: number; departmentId: number | null }): Reports {
  const { db, commit, hints, zone } = deps;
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
        await resendSchedule(tx, pile.id);
        return storeDevice(tx, pile.id, device);
      }),
    async status({ connector, status, faults, atMs }) {
      const alarmsChanged = await store(['pile'], async (tx, arrivedAtMs) => {
        const reportedAtMs = believedTime({ reportedAtMs: atMs, arrivedAtMs });
        const fault = faults.map(({ detail }) => detail).join('; ') || null;
        await storeStatus(tx, { pileId: pile.id, number: connector, status, fault, reportedAtMs });
        return followFaults(tx, pile.id, connector, faults, arrivedAtMs);
      });
      if (alarmsChanged) hints.publish('alarm', pile.departmentId);
    },
    async authorize(tag) {
      const row = await pileOf(db, pile.id);
      return (await rightsAt(db, zone, row, tag, Date.now())).verdict;
    },
    start: (start) =>
      store(['order', 'pile', 'command'], (tx, arrivedAtMs) => startOrder(tx, zone, pile.id, start, arrivedAtMs)),
    stop: (stop) =>
      store(['order', 'pile', 'unmatchedStop'], (tx, arrivedAtMs) => stopOrder(tx, zone, pile.id, stop, arrivedAtMs)),
    ...optionalReportsOf(deps, pile, store),
  };
}

const findDevice = precompiled((db, { id }: { id: number }) =>
  db.selectFrom('piles').select(['vendor', 'model', 'serialNumber', 'firmware']).where('id', '=', id),
);

const saveDevice = precompiled((db, { id, ...device }: Partial<Device> & { id: number }) =>
  db.updateTable('piles').set(device).where('id', '=', id),
);

async function storeDevice(tx: Db, pileId: number, device: Partial<Device>): Promise<boolean> {
  const [known] = await findDevice(tx, { id: pileId });
  if (!known) throw new Error(`Pile ${pileId} has been deleted`);
  const isNew = (Object.keys(device) as (keyof Device)[]).some((field) => known[field] !== device[field]);
  if (isNew) await saveDevice(tx, { id: pileId, ...device });
  if (known.firmware !== device.firmware) await followFirmware(tx, pileId, device.firmware ?? null);
  return isNew;
}
