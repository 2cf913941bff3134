import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/piles/piles';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { unlessMasked } from '../../kernel/masking';
import type { Use } from '../../kernel/records';
import { deleteRecord, editedRecord, findRecord } from '../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import type { Db, Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { clientFor } from '../clients/client-for';
import { chosenOwner } from '../owners/queries';
import { checkDivision } from '../regions/divisions';
import { openOrdersOf } from './charging';
import { findPile, pileWithCode } from './find';
import { hashPileKey, keyFor } from './keys';
import { addPile, setKeyHash, updatePile } from './store';

type PileEdit = Given<typeof api.editPile>;

const USES: Use[] = [
  { table: 'orders', column: 'pileId', what: { zh: '订单', en: 'orders' } },
  { table: 'workOrders', column: 'pileId', what: { zh: '工单', en: 'work orders' } },
  { table: 'devices', column: 'pileId', what: { zh: '库存设备', en: 'devices from stock' } },
];

/** Refuses a code that another pile has. */
export async function checkCodeIsFree(db: Db, field: string, code: string, ownId: number | undefined): Promise<void> {
  const twin = await pileWithCode(db, code);
  if (!twin || twin.id === ownId) return;
  throw fieldRefusal(field, 'codeTaken', { zh: '此桩编号已登记', en: 'This code is already registered' }, 409);
}

async function checkReferences(
  { tx, actor }: Change,
  input: PileEdit,
  before: Row<'piles'> | undefined,
): Promise<void> {
  const { code, ownerId, tariffId, regionCode } = input;
  await checkCodeIsFree(tx, 'code', code, before?.id);
  if (tariffId) referred('tariffId', await findRecord(tx, 'tariffs', tariffId));
  if (regionCode && regionCode !== before?.regionCode) checkDivision(regionCode);
  if (ownerId === undefined || ownerId === before?.ownerId) return;
  if (ownerId) await chosenOwner(tx, actor, 'ownerId', ownerId);
  if (before?.ownerId && (await openOrdersOf(tx, before.id)).length) {
    throw fieldRefusal(
      'ownerId',
      'charging',
      { zh: '充电期间不能更换车主', en: 'The owner cannot change during a charge' },
      409,
    );
  }
}

/** Registers or changes a pile. A key that was made up here is returned, and is never readable again. */
export async function savePile(
  change: Change,
  input: PileEdit,
  { orDefault = false } = {},
): Promise<{ id: number; password?: string }> {
  const { tx, actor } = change;
  const { id, version, password, ratedKw, plugAndCharge, clockIsUtc, ...fields } = input;
  const before = await editedRecord({ id, version }, (pileId) => findPile(tx, actor, pileId));
  await checkReferences(change, input, before);
  if (before && password) demand(actor, 'manage:pileKey');

  const madeUp = password || before?.keyHash ? undefined : keyFor(input.protocol);
  const values = {
    ...fields,
    ratedW: Math.round(ratedKw * 1000),
    keyHash: password ? hashPileKey(password) : madeUp?.keyHash,
    address: unlessMasked('address', input.address, before?.address),
    departmentId: await departmentFor(tx, actor, input.departmentId, before),
    clientId: await clientFor(tx, actor, input.clientId, before),
    plugAndCharge: bit(plugAndCharge),
    clockIsUtc: bit(clockIsUtc),
  };
  const saved = await (before ? updatePile(change, before, values, version) : addPile(change, values, { orDefault }));
  return { id: saved.id, password: madeUp?.password };
}

export async function resetPileKey(change: Change, id: number): Promise<{ password: string }> {
  const pile = found(await findPile(change.tx, change.actor, id));
  const { keyHash, password } = keyFor(pile.protocol);
  if (!keyHash || !password)
    throw new Refusal(409, 'pileHasNoKey', { zh: '云快充协议没有密钥', en: 'YKC piles have no key' });
  await setKeyHash(change, id, keyHash);
  change.audit({ subject: pile.code });
  return { password };
}

export async function deletePiles(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const { code } = found(await findPile(change.tx, change.actor, id));
    await deleteRecord(change, 'piles', { id, name: code, subject: code }, USES);
    change.recheckPile(id);
  }
}
