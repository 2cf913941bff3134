import { mayCall } from '../../../contract/kernel/access';
import type { Change } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Values } from '../../kernel/records';
import type { Refusal } from '../../kernel/refusal';
import { fieldRefusal } from '../../kernel/refusal';
import { mayRead } from '../../kernel/visibility';
import type { Db, Row } from '../../platform/db/database';
import { addOwner } from '../owners/edit';
import type { ImportContext } from './plan';
import type { PileRow } from './reading/piles';
import type { CellRemark } from './reading/row';
import { squeeze } from './sheets/grid';

export interface OwnerPlan {
  notes: CellRemark[];
  /** Of an owner who is registered already. */
  id?: number;
  /** Adds the owner if need be. */
  idIn(change: Change): Promise<number>;
}

export function maskedRefusal(field: string): Refusal {
  return fieldRefusal(field, 'masked', {
    zh: '是脱敏后的内容，请填入完整的值',
    en: 'Is masked: enter the whole value',
  });
}

const sameName = (a: string, b: string): boolean => a === b || (squeeze(a) !== '' && squeeze(a) === squeeze(b));

/** Whether all that a row says of its owner fits this one. */
export function describes({ ownerName, phone }: PileRow, owner: Row<'owners'>): boolean {
  return (!phone || phone === owner.phone) && (!ownerName || sameName(ownerName, owner.name));
}

/** Whether a row is about someone else. The same name with another phone is the same person with a new number. */
export function namesAnother(line: PileRow, owner: Row<'owners'>): boolean {
  return line.ownerName ? !sameName(line.ownerName, owner.name) : !describes(line, owner);
}

/** The owner that a row names: the one with its phone and name, or else a new one. Undefined when it names none. */
export async function planOwner(
  db: Db,
  { actor }: ImportContext,
  line: PileRow,
  place: Pick<Values<'owners'>, 'departmentId' | 'clientId'>,
): Promise<OwnerPlan | undefined> {
  const { ownerName: name, phone, masked } = line;
  if (masked.includes('phone')) throw maskedRefusal('phone');
  if (!name && !phone && !masked.includes('ownerName')) return undefined;
  if (!phone)
    throw fieldRefusal('phone', 'required', { zh: '填了车主姓名，就须有手机号', en: 'An owner needs a phone' });
  if (!mayCall(actor, 'write:owner')) {
    throw fieldRefusal('ownerName', 'forbidden', {
      zh: '没有登记车主的权限',
      en: 'You do not have permission to add owners',
    });
  }

  const onThisPhone = await db
    .selectFrom('owners')
    .selectAll()
    .where('phone', '=', phone)
    .where(mayRead.owners(actor))
    .orderBy('id')
    .execute();
  const [known, namesake] = onThisPhone.filter((owner) => describes(line, owner));
  if (known && (name || !namesake)) return { notes: [], id: known.id, idIn: async () => known.id };
  if (masked.includes('ownerName')) throw maskedRefusal('ownerName');
  if (!name)
    throw fieldRefusal('ownerName', 'required', { zh: '填了手机号，就须有车主姓名', en: 'An owner needs a name' });

  const text = {
    zh: '另一位姓名不同的车主也用这个号码，已登记为两个人',
    en: 'An owner with another name has this phone too. They are kept as two people',
  };
  return {
    notes: onThisPhone.length ? [{ field: 'phone', text }] : [],
    idIn: async (change) => (await addOwner(unaudited(change), { name, phone, ...place })).id,
  };
}
