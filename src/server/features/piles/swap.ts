import type * as z from 'zod';
import type { Swap } from '../../../contract/piles/pile-life';
import type { Protocol } from '../../../contract/piles/piles';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { openOrdersOf } from '../orders/find';
import { priceOrder } from '../orders/pricing/price-order';
import { resendSchedule } from '../power/schedules';
import { isDelivering } from './connectors';
import { checkInService, checkNotCharging, closeAlarmsOf, pileWithCode } from './find';
import { hashPileKey, newPileKey } from './keys';

type Pile = Row<'piles'>;

/** What was known of the old device, and says nothing about the new one. */
const DEVICE_STATE = ['connectors', 'pileSettings', 'pileTransfers', 'pileUpkeep', 'expectedCharges'] as const;

/** A key for a new device, and the hash to store. YKC has no secret. */
export function keyFor(protocol: Protocol): { password: string | undefined; keyHash: string | null } {
  const password = protocol === 'ykc' ? undefined : newPileKey();
  return { password, keyHash: password ? hashPileKey(password) : null };
}

export function checkCodeFits(field: string, code: string, protocol: Protocol): void {
  if (protocol !== 'ykc' || /^\d{14}$/.test(code)) return;
  throw fieldRefusal(field, 'invalidYkcCode', { zh: '云快充桩编号须为 14 位数字', en: 'A YKC code has 14 digits' });
}

async function checkNewCode(tx: Db, pile: Pile, field: string, code: string, protocol: Protocol): Promise<void> {
  const twin = await pileWithCode(tx, code);
  if (twin && twin.id !== pile.id) {
    throw fieldRefusal(field, 'codeTaken', { zh: '此桩编号已登记', en: 'This code is already registered' }, 409);
  }
  if (twin && protocol === 'ykc' && pile.protocol === 'ykc') {
    throw fieldRefusal(field, 'newCodeNeeded', {
      zh: '云快充没有密钥，新设备须使用新的编号，旧设备才会被拒绝',
      en: 'YKC has no key, so the new device needs a new code to keep the old one out',
    });
  }
  checkCodeFits(field, code, protocol);
}

/** The old device will never report a stop, and the new meter's readings must not join its order. */
async function endOpenOrders(tx: Db, zone: string, pile: Pile, by: string): Promise<void> {
  if (pile.linkId !== null && isDelivering(pile.status)) await checkNotCharging(tx, pile.id);
  const decision = { decidedBy: by, decidedAtMs: Date.now(), decisionReason: '更换设备 (device swapped)' };
  for (const order of await openOrdersOf(tx, pile.id)) {
    await priceOrder(tx, zone, order, { endedBy: 'operator', ...decision });
  }
}

/** Puts a new device in a pile's place. Call `fleet.pileChanged` after, to cut the old one off. */
export async function swapDevice(
  tx: Db,
  zone: string,
  pile: Pile,
  swap: z.output<typeof Swap>,
  { by, workOrderId }: { by: string; workOrderId?: number },
): Promise<{ password: string | undefined }> {
  const { closingWh, openingWh, ratedKw, serialNumber = null, newCode = pile.code, protocol = pile.protocol } = swap;
  checkInService(pile);
  await checkNewCode(tx, pile, workOrderId ? 'swap.newCode' : 'newCode', newCode, protocol);
  await endOpenOrders(tx, zone, pile, by);

  const devices = { oldCode: pile.code, oldSerialNumber: pile.serialNumber, newCode, newSerialNumber: serialNumber };
  await tx
    .insertInto('pileSwaps')
    .values({ ...devices, pileId: pile.id, workOrderId, fromMs: Date.now(), closingWh, openingWh, createdBy: by })
    .execute();

  const { password, keyHash } = keyFor(protocol);
  const unheard = { vendor: null, model: null, firmware: null, offeredKeys: null, status: 'available' } as const;
  const ratedW = ratedKw && Math.round(ratedKw * 1000);
  await tx
    .updateTable('piles')
    .set({ ...unheard, code: newCode, protocol, ratedW, serialNumber, keyHash, version: pile.version + 1 })
    .where('id', '=', pile.id)
    .execute();
  for (const table of DEVICE_STATE) await tx.deleteFrom(table).where('pileId', '=', pile.id).execute();
  await closeAlarmsOf(tx, pile.id, by);
  await resendSchedule(tx, pile.id);
  return { password };
}
