import type { Db } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import type { Device } from '../../protocols/port';

const findDevice = precompiled((db, { id }: { id: number }) =>
  db.selectFrom('piles').select(['vendor', 'model', 'serialNumber', 'firmware']).where('id', '=', id),
);

const saveDevice = precompiled((db, { id, ...device }: Partial<Device> & { id: number }) =>
  db.updateTable('piles').set(device).where('id', '=', id),
);

/** Stores what a pile says of itself at boot. Returns which of it is new. */
export async function storeDevice(tx: Db, pileId: number, device: Partial<Device>): Promise<(keyof Device)[]> {
  const [known] = await findDevice(tx, { id: pileId });
  if (!known) throw new Error(`Pile ${pileId} has been deleted`);
  const changed = (Object.keys(device) as (keyof Device)[]).filter((field) => known[field] !== device[field]);
  if (changed.length) await saveDevice(tx, { id: pileId, ...device });
  return changed;
}
