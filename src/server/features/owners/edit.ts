import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owners/owners';
import type { Change } from '../../kernel/change';
import { unlessMasked, withoutIdNumbers, withPhonesBack } from '../../kernel/masking';
import type { Use, Values } from '../../kernel/records';
import { deleteRecord, editedRecord, saveRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { Row } from '../../platform/db/database';
import { departmentFor } from '../accounts/departments/department-for';
import { clientFor } from '../clients/client-for';
import { checkNotErased, findOwner, ownersCalled } from './queries';

const USES: Use[] = [
  { table: 'piles', column: 'ownerId', what: { zh: '充电桩', en: 'piles' } },
  { table: 'cards', column: 'ownerId', what: { zh: '充电卡', en: 'cards' } },
  { table: 'cars', column: 'ownerId', what: { zh: '车辆', en: 'cars' } },
  { table: 'orders', column: 'ownerId', what: { zh: '订单', en: 'orders' } },
  { table: 'workOrders', column: 'ownerId', what: { zh: '工单', en: 'work orders' } },
  { table: 'shares', column: 'ownerId', what: { zh: '共享', en: 'shares' } },
  { table: 'shares', column: 'guestId', what: { zh: '共享', en: 'shares' } },
  { table: 'ledgerLines', column: 'personId', what: { zh: '共享账目', en: 'lines in the sharing ledger' } },
  { table: 'statementEntries', column: 'ownerId', what: { zh: '已关账的账单', en: 'lines in closed statements' } },
  { table: 'calls', column: 'ownerId', what: { zh: '来电记录', en: 'logged calls' } },
  { table: 'ownerships', column: 'ownerId', what: { zh: '历史产权记录', en: 'records of past ownership' } },
];

/** For a caller that has checked the values itself, such as an import. */
export function addOwner(change: Change, values: Values<'owners'>): Promise<Row<'owners'>> {
  return saveRecord(change, 'owners', { before: undefined }, values);
}

export async function updateOwner(
  change: Change,
  before: Row<'owners'>,
  values: Partial<Values<'owners'>>,
  version?: number,
): Promise<Row<'owners'>> {
  const after = await saveRecord(
    change,
    'owners',
    { before, version },
    { name: before.name, phone: before.phone, ...values },
  );
  if (after.phone !== before.phone) await change.emit('ownerPhoneChanged', { ownerId: after.id });
  return after;
}

async function checkNoTwin(
  { tx, actor }: Change,
  owner: { name: string; phone: string },
  ownId: number | undefined,
): Promise<void> {
  const twin = (await ownersCalled(tx, actor, owner)).find(({ id }) => id !== ownId);
  if (!twin) return;
  const text = {
    zh: `已有姓名和手机号都相同的车主（${twin.name}）。再保存一位，其订单和账单会分在两处`,
    en: `An owner with this name and phone exists already (${twin.name}). A second would split their orders and statements`,
  };
  throw fieldRefusal('allowTwin', 'ownerExists', text, 409);
}

export async function saveOwner(change: Change, input: Given<typeof api.editOwner>): Promise<Row<'owners'>> {
  const { tx, actor } = change;
  const before = await editedRecord(input, (id) => findOwner(tx, actor, id));
  if (before) checkNotErased(before);
  const values = {
    name: withPhonesBack('name', input.name, before?.name ?? ''),
    note: input.note && withoutIdNumbers(input.note),
    phone: unlessMasked('phone', input.phone, before?.phone) ?? found(before).phone,
    departmentId: await departmentFor(tx, actor, input.departmentId, before),
    clientId: await clientFor(tx, actor, input.clientId, before),
  };
  const isNewIdentity = values.name !== before?.name || values.phone !== before.phone;
  if (input.allowTwin === false && isNewIdentity) await checkNoTwin(change, values, before?.id);
  return before ? updateOwner(change, before, values, input.version) : addOwner(change, values);
}

export async function deleteOwners(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const owner = found(await findOwner(change.tx, change.actor, id));
    await change.emit('ownerDeleted', { owner });
    await deleteRecord(change, 'owners', owner, USES);
  }
}
