import type { Db } from '../../platform/db/database';
import type { DeviceTraits } from '../../protocols/port';
import { connectorsOf } from '../piles/connectors';
import { saveUpkeep, upkeepOf } from './maintenance/upkeep';

/** What is known of a pile's device, and the way to store what a command adds to that. A swap forgets it. */
export async function loadTraits(db: Db, pileId: number): Promise<DeviceTraits & { store(tx: Db): Promise<void> }> {
  const known = (await upkeepOf(db, pileId))?.workarounds ?? '[]';
  const workarounds: DeviceTraits['workarounds'] = new Set(JSON.parse(known));
  return {
    workarounds,
    hasOneConnector: (await connectorsOf(db, pileId)).every(({ number }) => number <= 1),
    async store(tx) {
      const learnt = JSON.stringify([...workarounds]);
      if (learnt !== known) await saveUpkeep(tx, pileId, { workarounds: learnt });
    },
  };
}
