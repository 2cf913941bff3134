import type * as z from 'zod';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/piles/pile-life';
import type { Protocol } from '../../../contract/piles/piles';
import type { Change } from '../../kernel/change';
import { fieldRefusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { checkNotCharging } from './charging';
import { isDelivering } from './connectors';
import { checkCodeIsFree } from './edit';
import { checkInService, namedPile } from './find';
import { hintListsThatShowPiles } from './hints';
import { keyFor } from './keys';
import { checkClosingReading } from './meter';

type Pile = Row<'piles'>;

export function checkCodeFits(field: string, code: string, protocol: Protocol): void {
  if (protocol !== 'ykc' || /^\d{14}$/.test(code)) return;
  throw fieldRefusal(field, 'invalidYkcCode', { zh: '云快充桩编号须为 14 位数字', en: 'A YKC code has 14 digits' });
}

async function checkNewCode(tx: Db, pile: Pile, field: string, code: string, protocol: Protocol): Promise<void> {
  await checkCodeIsFree(tx, field, code, pile.id);
  if (protocol === 'ykc' && pile.protocol === 'ykc' && code.toLowerCase() === pile.code.toLowerCase()) {
    throw fieldRefusal(field, 'newCodeNeeded', {
      zh: '云快充没有密钥，新设备须使用新的编号，旧设备才会被拒绝',
      en: 'YKC has no key, so the new device needs a new code to keep the old one out',
    });
  }
  checkCodeFits(field, code, protocol);
}

/** Puts a new device in a pile's place, and cuts the old one off. Returns the new device's key. */
export async function swapDevice(
  change: Change,
  pile: Pile,
  swap: z.output<typeof api.Swap>,
  workOrderId?: number,
): Promise<{ password?: string }> {
  const { tx, actor, atMs } = change;
  const { closingWh, openingWh, ratedKw, serialNumber = null, newCode = pile.code, protocol = pile.protocol } = swap;
  checkInService(pile);
  await checkNewCode(tx, pile, workOrderId ? 'swap.newCode' : 'newCode', newCode, protocol);
  await checkClosingReading(change, pile.id, swap, workOrderId ? 'swap.allowOddReading' : undefined);
  if (pile.linkId !== null && isDelivering(pile.status)) await checkNotCharging(tx, pile.id);

  const devices = { oldCode: pile.code, oldSerialNumber: pile.serialNumber, newCode, newSerialNumber: serialNumber };
  await tx
    .insertInto('pileSwaps')
    .values({ ...devices, pileId: pile.id, workOrderId, fromMs: atMs, closingWh, openingWh, createdBy: actor.name })
    .execute();
  const { password, keyHash } = keyFor(protocol);
  const unheard = { vendor: null, model: null, firmware: null, offeredKeys: null, status: 'available' } as const;
  const ofOldDevice = { iccid: null, simExpiresOn: null, meterExpiresOn: null };
  const ratedW = ratedKw && Math.round(ratedKw * 1000);
  await tx
    .updateTable('piles')
    .set({
      ...unheard,
      ...ofOldDevice,
      code: newCode,
      protocol,
      ratedW,
      serialNumber,
      keyHash,
      version: pile.version + 1,
    })
    .where('id', '=', pile.id)
    .execute();
  await tx.deleteFrom('connectors').where('pileId', '=', pile.id).execute();
  await tx.deleteFrom('firmwareChanges').where('pileId', '=', pile.id).execute();
  await change.emit('deviceSwapped', { pileId: pile.id, old: pile });
  hintListsThatShowPiles(change);
  change.recheckPile(pile.id);
  return { password };
}

export async function swapPile(
  change: Change,
  { code, ...swap }: Given<typeof api.swapPile>,
): Promise<{ password?: string }> {
  const pile = await namedPile(change.tx, change.actor, 'code', code);
  change.audit({ subject: pile.code, detail: swap });
  return swapDevice(change, pile, swap);
}
