import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { Iccid } from '../../../contract/kernel/formats';
import { amongMany } from '../../platform/db/bulk-rows';
import { insertRows, updateRows } from '../../platform/db/bulk-writes';
import type { Db } from '../../platform/db/database';
import type { Device } from '../../protocols/port';

const FIELDS: (keyof Device)[] = ['vendor', 'model', 'serialNumber', 'firmware', 'iccid'];
/** The twentieth is a check digit, which carriers' lists often leave out. */
const ICCID_LENGTH = 19;

/** What a pile says of itself at boot. What it leaves out stays as it is, since a sheet may have told it. */
export interface Nameplate {
  pileId: number;
  device: Partial<Device>;
}

export function isSameSim(a: string, b: string): boolean {
  return a.slice(0, ICCID_LENGTH) === b.slice(0, ICCID_LENGTH);
}

export function hasSim(iccid: string): Expression<SqlBool> {
  return sql`substr(piles.iccid, 1, ${sql.lit(ICCID_LENGTH)}) = ${iccid.slice(0, ICCID_LENGTH)}`;
}

/** A pile with no SIM sends zeros or a blank. */
function toldIn(device: Partial<Device> = {}): Partial<Device> {
  const told = { ...device, iccid: Iccid.safeParse(device.iccid).data };
  return Object.fromEntries(Object.entries(told).filter(([, value]) => value));
}

/** Returns which fields are new, by pile. A pile that has been deleted is left out. */
export async function storeDevices(
  tx: Db,
  nameplates: Nameplate[],
  atMs = Date.now(),
): Promise<Map<number, (keyof Device)[]>> {
  const told = new Map(nameplates.map(({ pileId, device }) => [pileId, device]));
  const known = await tx
    .selectFrom('piles')
    .select(['id', 'simExpiresOn', ...FIELDS])
    .where(amongMany(tx, 'id', [...told.keys()]))
    .execute();
  const devices = known.map((before) => {
    const after = { ...before, ...toldIn(told.get(before.id)) };
    // The date was the old card's.
    if (before.iccid && after.iccid && !isSameSim(before.iccid, after.iccid)) after.simExpiresOn = null;
    return { before, after, changed: FIELDS.filter((field) => before[field] !== after[field]) };
  });
  const rows = devices.flatMap(({ after, changed }) => (changed.length ? after : []));
  await updateRows(tx, 'piles', ['id'], [...FIELDS, 'simExpiresOn'], rows);
  const reflashed = devices.filter(({ changed }) => changed.includes('firmware'));
  await insertRows(
    tx,
    'firmwareChanges',
    reflashed.map(({ before }) => ({ pileId: before.id, before: before.firmware, atMs })),
  );
  return new Map(devices.map(({ after, changed }) => [after.id, changed]));
}
