import type * as z from 'zod';
import type { editPile } from '../../../contract/piles/piles';
import type { Actor } from '../../kernel/actor';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { isMasked, maskAddress } from '../../kernel/masking';
import { editedRecord, findInScope, findRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, referred } from '../../kernel/refusal';
import { bit } from '../../platform/db/columns';
import { sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { openOrdersOf } from '../orders/find';
import { isDivision } from '../regions/divisions';
import { followPileEdit } from './assignments';
import { chosenOwner } from './find';
import { hashPileKey, newPileKey } from './keys';

type PileEdit = z.output<NonNullable<typeof editPile.input>>;

/** Registers or changes a pile. A key that was made up here is returned, and is never readable again. */
export async function savePile(
  edit: Change,
  actor: Actor,
  input: PileEdit,
): Promise<{ id: number; password?: string }> {
  const { tx } = edit;
  const { id, version, password, ratedKw, plugAndCharge, clockIsUtc, ...fields } = input;
  const before = await editedRecord({ id, version }, (pileId) => findInScope(tx, actor, 'piles', pileId));
  await checkReferences(tx, actor, input, before);
  if (before && password) demand(actor, 'manage:pileKey');

  // YKC has no secret.
  const needsKey = input.protocol !== 'ykc' && !password && !before?.keyHash;
  const madeUpKey = needsKey ? newPileKey() : undefined;
  const key = password ?? madeUpKey;

  const after = await saveRecord(
    edit,
    'piles',
    { before, version, subject: input.code },
    {
      ...fields,
      ratedW: Math.round(ratedKw * 1000),
      keyHash: key && hashPileKey(key),
      address: addressToStore(input.address, before?.address),
      departmentId: await departmentFor(tx, actor, input.departmentId, before),
      plugAndCharge: bit(plugAndCharge),
      clockIsUtc: bit(clockIsUtc),
    },
  );
  await followPileEdit(tx, before, after, actor.name);
  return { id: after.id, password: madeUpKey };
}

async function checkReferences(tx: Db, actor: Actor, input: PileEdit, before: Row<'piles'> | undefined): Promise<void> {
  const { code, ownerId, tariffId, regionCode } = input;
  const twin = await tx.selectFrom('piles').select('id').where(sameText('code', code)).executeTakeFirst();
  if (twin && twin.id !== before?.id)
    throw fieldRefusal('code', 'codeTaken', { zh: '此桩编号已登记', en: 'This code is already registered' }, 409);
  if (tariffId) referred('tariffId', await findRecord(tx, 'tariffs', tariffId));
  if (regionCode && regionCode !== before?.regionCode && !isDivision(regionCode)) {
    throw fieldRefusal('regionCode', 'unknownRegion', {
      zh: '没有这个行政区划代码',
      en: 'There is no such division code',
    });
  }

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

function addressToStore(
  typed: string | null | undefined,
  stored: string | null | undefined,
): string | null | undefined {
  if (!isMasked(typed)) return typed;
  if (stored && typed === maskAddress(stored)) return undefined;
  throw fieldRefusal('address', 'masked', { zh: '请输入完整的地址', en: 'Enter the whole address' });
}
