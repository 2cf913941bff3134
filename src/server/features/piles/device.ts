import { amongMany } from '../../platform/db/bulk-rows';
import { updateRows } from '../../platform/db/bulk-writes';
import type { Db } from '../../platform/db/database';
import type { Device } from '../../protocols/port';

const FIELDS: (keyof Device)[] = ['vendor', 'model', 'serialNumber', 'firmware'];

/** What a pile says of itself at boot. What it leaves out stays as it is. */
export interface Nameplate {
  pileId: number;
  device: Partial<Device>;
}

/** Returns which fields are new, by pile. A pile that has been deleted is left out. */
export async function storeDevices(tx: Db, nameplates: Nameplate[]): Promise<Map<number, (keyof Device)[]>> {
  const told = new Map(nameplates.map(({ pileId, device }) => [pileId, device]));
  const known = await tx
    .selectFrom('piles')
    .select(['id', ...FIELDS])
    .where(amongMany(tx, 'id', [...told.keys()]))
    .execute();
  const devices = known.map((before) => {
    const after = { ...before, ...told.get(before.id) };
    return { after, changed: FIELDS.filter((field) => before[field] !== after[field]) };
  });
  const rows = devices.flatMap(({ after, changed }) => (changed.length ? after : []));
  await updateRows(tx, 'piles', ['id'], FIELDS, rows);
  return new Map(devices.map(({ after, changed }) => [after.id, changed]));
}
