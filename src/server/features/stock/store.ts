import type { DeviceMove } from '../../../contract/stock/stock';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Values } from '../../kernel/records';
import { saveRecord } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { pileWithCode } from '../piles/find';
import { checkCodeFits } from '../piles/swap';

type Device = Row<'devices'>;

/** By its code, or else by its serial number. Whoever asks, because codes are unique over all holders. */
export async function deviceLabelled(db: Db, label: string): Promise<Device | undefined> {
  const devices = db.selectFrom('devices').selectAll();
  return (
    (await devices.where(sameText('code', label)).executeTakeFirst()) ??
    devices.where(sameText('serialNumber', label)).orderBy('id').executeTakeFirst()
  );
}

export function deviceOfPile(db: Db, pileId: number): Promise<Device | undefined> {
  return db.selectFrom('devices').selectAll().where('pileId', '=', pileId).executeTakeFirst();
}

interface Move {
  values?: Partial<Pick<Device, 'state' | 'firmId' | 'pileId'>>;
  workOrderId?: number | null | undefined;
  note?: string | null | undefined;
}

/** The only way in which a device changes its holder or state, so that its history is whole. */
export async function recordMove(
  { tx, actor, atMs }: Change,
  device: Device,
  kind: DeviceMove,
  { values, workOrderId, note }: Move = {},
): Promise<void> {
  if (values)
    await tx
      .updateTable('devices')
      .set({ ...values, version: device.version + 1 })
      .where('id', '=', device.id)
      .execute();
  const { firmId } = { ...device, ...values };
  await tx
    .insertInto('deviceMoves')
    .values({ deviceId: device.id, kind, firmId, workOrderId, note, createdBy: actor.name, atMs })
    .execute();
}

export async function addDevice(
  change: Change,
  values: Values<'devices'>,
  kind: DeviceMove = 'receive',
  workOrderId?: number | null,
): Promise<void> {
  const device = await saveRecord(unaudited(change), 'devices', { before: undefined }, values);
  await recordMove(change, device, kind, { workOrderId });
}

/** Corrects what a device is. Its holder and state change only by `recordMove`. */
export function updateDevice(
  change: Change,
  before: Device,
  values: Partial<Omit<Values<'devices'>, 'state' | 'firmId' | 'pileId'>>,
  version?: number,
): Promise<Device> {
  const { code, protocol, ratedW, state } = before;
  return saveRecord(
    change,
    'devices',
    { before, version, subject: values.code ?? code },
    { code, protocol, ratedW, state, ...values },
  );
}

/** Refuses a code or serial number that another device has, and a code under which a pile is at work. */
export async function checkLabels(
  db: Db,
  field: string,
  device: Pick<Device, 'code' | 'protocol'> & Partial<Pick<Device, 'id' | 'serialNumber'>>,
): Promise<void> {
  const { id, code, protocol, serialNumber } = device;
  checkCodeFits(field, code, protocol);
  for (const [at, label] of [
    [field, code],
    ['serialNumber', serialNumber],
  ] as const) {
    const twin = label ? await deviceLabelled(db, label) : undefined;
    if (twin && twin.id !== id)
      throw fieldRefusal(at, 'codeTaken', { zh: `${label} 已经入库`, en: `${label} has been received already` }, 409);
  }
  if ((await pileWithCode(db, code))?.ownerId)
    throw fieldRefusal(
      field,
      'codeTaken',
      { zh: `${code} 是一台已有车主的桩`, en: `${code} is a pile that has an owner` },
      409,
    );
}
