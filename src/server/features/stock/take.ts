import type { Text } from '../../../contract/kernel/text';
import type { Change } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { findRecord } from '../../kernel/records';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { clientTerms } from '../clients/terms';
import { addDevice, deviceLabelled, deviceOfPile, recordMove } from './store';

// How installations and swaps draw on the stock.

type Device = Row<'devices'>;

/** Whose work takes a device. */
export interface Taker {
  firmId: number | null;
  clientId: number | null;
}

function obstacleTo({ state, firmId, clientId }: Device, taker: Taker, stockOnly: boolean): Text | undefined {
  if (state === 'installed') return { zh: '此设备已经安装在别处', en: 'This device is installed elsewhere' };
  if (state !== 'inStock') return { zh: '此设备有故障或已报废', en: 'This device is faulty or scrapped' };
  if (firmId !== null && firmId !== taker.firmId)
    return {
      zh: '此设备在另一家安装商的库存中，请先调拨',
      en: "This device is in another firm's stock. Have it issued to this one first",
    };
  if (stockOnly && firmId !== taker.firmId)
    return { zh: '此设备还没有发给这家安装商，请先领用', en: 'This device has not been issued to this firm yet' };
  if (clientId !== null && clientId !== taker.clientId)
    return { zh: '此设备属于另一家车企', en: "This device is another client's" };
  return undefined;
}

/** The stocked device with this label, if there is one. It refuses one that this work cannot take. */
export async function deviceFor(
  db: Db,
  field: string,
  label: string | undefined,
  taker: Taker,
): Promise<Device | undefined> {
  const device = label ? await deviceLabelled(db, label) : undefined;
  const unknown = {
    zh: '库存中没有这台设备。请核对编号，或先入库',
    en: 'This device is not in stock. Check its code, or receive it first',
  };
  const { stockOnly } = await clientTerms(db, taker.clientId);
  const obstacle = device ? obstacleTo(device, taker, stockOnly) : stockOnly && unknown;
  if (obstacle) throw fieldRefusal(field, 'deviceNotInStock', obstacle, 409);
  return device;
}

export function installDevice(
  change: Change,
  device: Device,
  pileId: number,
  work: { id: number | null; firmId: number | null },
): Promise<void> {
  return recordMove(change, device, 'install', {
    values: { state: 'installed', pileId, firmId: work.firmId ?? device.firmId },
    workOrderId: work.id,
  });
}

/** For an installation that came to nothing, or took another device in the end. */
export async function putDeviceBack(change: Change, pileId: number, workOrderId: number): Promise<void> {
  const device = await deviceOfPile(change.tx, pileId);
  if (device) await recordMove(change, device, 'putBack', { values: { state: 'inStock', pileId: null }, workOrderId });
}

/** The old device goes to whoever took it down, as faulty. The new one leaves the stock, if it was there. */
export async function swapInStock(change: Change, { pileId, old }: Events['deviceSwapped']): Promise<void> {
  const { tx } = change;
  const swap = await tx
    .selectFrom('pileSwaps')
    .selectAll()
    .where('pileId', '=', pileId)
    .orderBy('id', 'desc')
    .executeTakeFirstOrThrow();
  const { workOrderId, newCode, newSerialNumber } = swap;
  const work = workOrderId === null ? undefined : await findRecord(tx, 'workOrders', workOrderId);
  const { firmId } = work ?? change.actor;
  const label = newCode === old.code ? (newSerialNumber ?? undefined) : newCode;
  const field = `${work ? 'swap.' : ''}newCode`;
  const next = await deviceFor(tx, field, label, { firmId, clientId: old.clientId });

  const removed = await deviceOfPile(tx, pileId);
  if (removed) {
    await recordMove(change, removed, 'remove', { values: { state: 'faulty', pileId: null, firmId }, workOrderId });
  } else {
    const { serialNumber, model, protocol, ratedW, clientId } = old;
    // The pile may keep its code, under which the next device to be removed would be received too.
    const isFree = newCode !== old.code && !(await deviceLabelled(tx, old.code));
    const code = isFree ? old.code : `${old.code.slice(0, 38)}-${swap.id}`;
    await addDevice(
      change,
      { code, serialNumber, model, protocol, ratedW, clientId, firmId, state: 'faulty' },
      'remove',
      workOrderId,
    );
  }
  if (next) await installDevice(change, next, pileId, { id: workOrderId, firmId });
}
